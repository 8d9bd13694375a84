import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import type { FetchLike } from '@modelcontextprotocol/client';
import { EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';
import { t } from '../../../base/language.ts';
import { errorCode, Refusal } from '../../../base/refusal.ts';
import { MAX_MESSAGE_MIB } from '../../../refactor/mcp/limits.ts';
import type { Environment } from '../../user-folders.ts';
import { networkFailure } from './failures.ts';

export interface Network {
  /** HTTPS only. Returns a redirect, which the SDK follows within the origin. Rejects with a `Refusal`. */
  readonly fetch: FetchLike;
  /** Ends every request and connection. */
  close(): Promise<void>;
}

/** Node's own `fetch` ignores the proxy variables. */
export function openNetwork(env: Environment): Network {
  const proxy = proxyOf(env);
  const tls = { ca: certificatesOf(env) };
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: '',
    httpsProxy: proxy?.href ?? '',
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    connect: tls,
    requestTls: tls,
    proxyTls: tls,
    maxResponseSize: MAX_MESSAGE_MIB * 1024 * 1024,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  const fetchOnce: FetchLike = async (url, init) => {
    const target = new URL(url);
    assertHttps(target);
    try {
      const { body, status, headers } = await fetch(target, {
        ...(init as RequestInit),
        redirect: 'manual',
        dispatcher,
      });
      // The SDK reads an OAuth error only from an instance of Node's own `Response`.
      const response = new Response(body as ReadableStream | null, { status, headers: [...headers] });
      return Object.defineProperty(response, 'url', { value: target.href });
    } catch (error) {
      throw networkFailure(error, target, proxy);
    }
  };
  return { fetch: fetchOnce, close: () => dispatcher.destroy() };
}

export function assertHttps(url: URL): void {
  if (url.protocol === 'https:') return;
  const place = `${url.protocol}//${url.host}`;
  throw new Refusal(
    'mcp-insecure-url',
    t(`It sends us to ${place}, which is not HTTPS.`, `它要求访问 ${place}，但该地址不是 HTTPS。`),
  );
}

function proxyOf(env: Environment): URL | undefined {
  const written = env.https_proxy || env.HTTPS_PROXY;
  if (!written) return undefined;
  const address = written.includes('://') ? written : `http://${written}`;
  if (URL.canParse(address) && /^(https?|socks5?):/i.test(address)) return new URL(address);
  throw new Refusal(
    'mcp-proxy',
    t(
      'HTTPS_PROXY must be a URL that starts with http://, https:// or socks5://.',
      'HTTPS_PROXY 必须是以 http://、https:// 或 socks5:// 开头的 URL。',
    ),
  );
}

/** Node reads the variable only as it starts, so a value that a front supplies later is ours to read. */
function certificatesOf(env: Environment): string[] | undefined {
  const path = env.NODE_EXTRA_CA_CERTS;
  if (!path || (path === process.env.NODE_EXTRA_CA_CERTS && !process.versions.electron)) return undefined;
  try {
    return [...rootCertificates, readFileSync(path, 'utf8')];
  } catch (error) {
    const cause = errorCode(error);
    throw new Refusal(
      'mcp-certificate',
      t(
        `NODE_EXTRA_CA_CERTS names ${path}, which cannot be read (${cause}).`,
        `无法读取 NODE_EXTRA_CA_CERTS 指向的 ${path}（${cause}）。`,
      ),
    );
  }
}
