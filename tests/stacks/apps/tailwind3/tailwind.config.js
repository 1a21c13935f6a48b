export default {
  content: ["./index.html", "./src/**/*.tsx"],
  theme: {
    extend: {
      fontFamily: { sans: ["Inter", "sans-serif"] },
      colors: { mint: "#cff7d3", line: "#d9d9d9", ink: "#1e1e1e", muted: "#757575", faint: "#b3b3b3" },
      letterSpacing: { heading: "-0.02em" },
      lineHeight: { heading: "1.2", body: "1.4" },
    },
  },
};
