// The suite serves plain HTTP on every interface, and the program speaks only HTTPS. This moves it to TLS on loopback.
import http from 'node:http';
import https from 'node:https';
import { registerHooks, syncBuiltinESMExports } from 'node:module';
import net from 'node:net';

http.createServer = (handler) => {
  const server = https.createServer({ cert: process.env.CERT, key: process.env.KEY }, handler);
  const listen = server.listen.bind(server);
  // Given a host, `listen` would look it up first, and the suite asks for its port at once.
  server.listen = (_port, ...rest) => {
    const handle = net._createServerHandle('127.0.0.1', 0, 4);
    return listen(handle, ...rest.filter((each) => typeof each === 'function'));
  };
  return server;
};
syncBuiltinESMExports();

registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!url.includes('/conformance/dist/')) return loaded;
    return { ...loaded, source: String(loaded.source).replaceAll('http://localhost:$', 'https://127.0.0.1:$') };
  },
});
