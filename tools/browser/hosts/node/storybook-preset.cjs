// A Storybook addon that gives its Vite fixui's plugins.
exports.viteFinal = async (config) => {
  const [{ control }, { tracing }] = await Promise.all([import("./control.mjs"), import("./tracing.mjs")]);
  return { ...config, plugins: [control(), tracing(), ...(config.plugins ?? [])] };
};
