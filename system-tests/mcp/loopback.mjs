// Keeps a test's server on loopback. server-everything has no setting for that.
import { Server } from 'node:net';

const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ready) {
  return listen.call(this, Number(port), '127.0.0.1', ready);
};
