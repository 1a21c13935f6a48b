// Loaded into every Node process of a dev server. It keeps servers off the network, and off the port that the
// user's own server may hold.
const net = require("node:net");

const EVERY_NETWORK = [undefined, null, "", "0.0.0.0", "::", "::0"];
const { PORT, FIXUI_USUAL_PORT } = process.env;
const { listen } = net.Server.prototype;

const isPort = (value) => value === undefined || /^\d+$/.test(value);

function confined({ port, host, ...others }) {
  if (FIXUI_USUAL_PORT && String(port) === FIXUI_USUAL_PORT) port = PORT;
  const loopback = EVERY_NETWORK.includes(host) || (host === "localhost" && String(port) === PORT);
  return { ...others, port: Number(port ?? 0), host: loopback ? "127.0.0.1" : host };
}

net.Server.prototype.listen = function (...given) {
  const callbacks = given.filter((argument) => typeof argument === "function");
  const [first, second] = given.filter((argument) => typeof argument !== "function");
  if (first && typeof first === "object") {
    return "port" in first ? listen.call(this, confined(first), ...callbacks) : listen.apply(this, given);
  }
  if (!isPort(first)) return listen.apply(this, given);
  const host = typeof second === "string" ? second : undefined;
  // Callers may ask for the address at once, which works only when no host name has to be looked up.
  return listen.call(this, confined({ port: first, host }), ...callbacks);
};
