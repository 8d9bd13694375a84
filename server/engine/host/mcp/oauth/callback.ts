import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { t } from '../../../base/language.ts';

/** A fixed port lets a `client_id` be registered with one exact redirect URL. When it is taken, any other will do. */
const USUAL_PORT = 27182;

/** Where the browser comes back to: a listener on the loopback address, for the length of one login. */
export interface Callback {
  readonly url: string;
  readonly state: string;
  /** The query of the first redirect that carries our `state`. */
  readonly answer: Promise<URLSearchParams>;
  /** Takes an address that the user has pasted. False if it does not belong to this login. */
  accept(address: string): boolean;
  close(): void;
}

export async function listenForCallback(): Promise<Callback> {
  const state = randomBytes(24).toString('base64url');
  let deliver: (query: URLSearchParams) => void = () => undefined;
  const answer = new Promise<URLSearchParams>((resolve) => {
    deliver = resolve;
  });
  const queryOf = (address: string): URLSearchParams | undefined => {
    const query = new URLSearchParams(/\?([^#\s"']*)/.exec(address)?.[1]);
    return query.get('state') === state && (query.has('code') || query.has('error')) ? query : undefined;
  };

  const server = createServer((request, response) => {
    const query = queryOf(request.url ?? '');
    response.writeHead(query ? 200 : 400, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' });
    if (query) response.once('close', () => deliver(query));
    response.end(pageFor(query));
  });
  await listen(server, USUAL_PORT).catch(() => listen(server, 0));

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    state,
    answer,
    accept: (address) => {
      const query = queryOf(address);
      if (query) deliver(query);
      return query !== undefined;
    },
    close: () => server.close().closeAllConnections(),
  };
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
}

function pageFor(query: URLSearchParams | undefined): string {
  if (!query)
    return t('This is not the login that trismind-lsp is waiting for.', '这不是 trismind-lsp 正在等待的登录。');
  return query.has('error')
    ? t('The login was refused. trismind-lsp shows why.', '登录被拒绝，原因见 trismind-lsp。')
    : t('You can close this page and go back to trismind-lsp.', '可以关闭此页面，返回 trismind-lsp。');
}
