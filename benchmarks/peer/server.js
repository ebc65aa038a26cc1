// Usage: node server.js PORT [FOLDER]. With a folder it uses the flat-file store, else memory.

const { FlatFile, Server } = require("boardgame.io/server");
const game = require("./game.js");

const [port, dir] = process.argv.slice(2);
const db = dir ? new FlatFile({ dir }) : undefined;

// boardgame.io hands `port` to Node's listen(), which is the only way to name a host.
Server({ games: [game], db, origins: false }).run({
  port: { host: "127.0.0.1", port: Number(port) },
});
