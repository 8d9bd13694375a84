import { STATUS_CODES } from 'node:http';
import { stringAt } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { errorCode, errorMessage, Refusal } from '../../../base/refusal.ts';
import type { Mask } from '../mask.ts';

/** An answer whose status is not one of success. */
export class HttpFailure extends Error {
  readonly response: Response;
  readonly status: number;
  readonly body: string;
  readonly json: unknown;
  /** Whether the request carried a session id. */
  readonly inSession: boolean;

  constructor(response: Response, body: string, inSession: boolean) {
    super(`HTTP ${response.status} ${STATUS_CODES[response.status] ?? ''}`.trim());
    this.response = response;
    this.status = response.status;
    this.body = body;
    this.json = parseJson(body);
    this.inSession = inSession;
  }

  get isJsonRpc(): boolean {
    return stringAt(this.json, 'jsonrpc') !== undefined;
  }

  /** The status, and what the server said unless that is a web page. */
  summary(mask: Mask): string {
    const said =
      stringAt(this.json, 'error', 'message') ??
      stringAt(this.json, 'error_description') ??
      stringAt(this.json, 'message') ??
      stringAt(this.json, 'error') ??
      (this.body.trimStart().startsWith('<') ? '' : this.body);
    const excerpt = mask.excerpt(said);
    return excerpt && excerpt !== STATUS_CODES[this.status] ? `${this.message} (${excerpt})` : this.message;
  }
}

export function httpFailure(failure: HttpFailure, mask: Mask): Refusal {
  const { status, response } = failure;
  const summary = failure.summary(mask);
  const location = response.headers.get('location');
  if (status >= 300 && status < 400 && location && URL.canParse(location, response.url)) {
    const { origin, pathname } = new URL(location, response.url);
    const target = origin + pathname;
    return new Refusal(
      'mcp-redirect',
      t(
        `It redirects to ${target} (HTTP ${status}), and nothing was sent there. If you trust that address, put it in "url".`,
        `它重定向到 ${target}（HTTP ${status}），未向该地址发送任何内容。如果信任该地址，请把它写入 "url"。`,
      ),
    );
  }
  const fix =
    status === 404 || status === 405 ? t(' Check "url" and "transport".', '请检查 "url" 和 "transport"。') : '';
  return new Refusal('mcp-http', t(`It answered ${summary}.${fix}`, `它返回了 ${summary}。${fix}`));
}

/** `fetch` says only "fetch failed": the reason is at the end of a chain of causes. */
export function networkFailure(error: unknown, url: URL, proxy: URL | undefined): Refusal {
  const cause = rootCause(error);
  const code = errorCode(cause) ?? '';
  const { host } = url;
  const detail = code.startsWith('ERR_SSL_') ? code : errorMessage(cause).trim() || code;
  if (/CERT|UNABLE_TO_(GET|VERIFY)|INVALID_CA/.test(code)) {
    const fix = /EXPIRED|NOT_YET_VALID|ALTNAME/.test(code)
      ? ''
      : t(
          ' If a private authority signed it, set NODE_EXTRA_CA_CERTS to the file of that authority.',
          '如果它由私有机构签发，请把 NODE_EXTRA_CA_CERTS 设为该机构的证书文件。',
        );
    return new Refusal(
      'mcp-certificate',
      t(`The certificate of ${host} is not trusted: ${detail}.${fix}`, `${host} 的证书不受信任：${detail}。${fix}`),
    );
  }
  const hint = code.startsWith('ERR_SSL_')
    ? t(' Does it speak HTTPS on that port?', '该端口是否提供 HTTPS？')
    : proxy
      ? t(` HTTPS_PROXY is set to ${proxy.host}.`, `当前 HTTPS_PROXY 为 ${proxy.host}。`)
      : '';
  return new Refusal(
    'mcp-unreachable',
    t(`Cannot reach ${host}: ${detail}.${hint}`, `无法连接 ${host}：${detail}。${hint}`),
  );
}

function rootCause(error: unknown): unknown {
  const seen = new Set<unknown>();
  let cause = error;
  while (cause instanceof Error && !seen.has(cause)) {
    seen.add(cause);
    cause = (cause instanceof AggregateError ? cause.errors[0] : cause.cause) ?? cause;
  }
  return cause;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
