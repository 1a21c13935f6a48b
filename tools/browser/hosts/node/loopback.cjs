// Loaded into every Node process of a dev server. It keeps servers off the network, and off the port that the
// user's own server may hold.
const { Server } = require("node:net");

const { PORT, FIXUI_USUAL_PORT } = process.env;

// Every form of `listen` ends here, with the host looked up. Node keeps the name for modules that wrap it.
const bind = Server.prototype._listen2;

Server.prototype._listen2 = function (address, port, addressType, ...rest) {
  const isTcp = Number.isInteger(port) && port >= 0;
  if (!isTcp) return bind.call(this, address, port, addressType, ...rest);
  const moved = String(port) === FIXUI_USUAL_PORT ? Number(PORT) : port;
  if (address === "::1" && String(moved) !== PORT) return bind.call(this, address, moved, addressType, ...rest);
  return bind.call(this, "127.0.0.1", moved, 4, ...rest);
};
