import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  type FetchLike,
  IssuerMismatchError,
} from '@modelcontextprotocol/client';
import { t } from '../../../base/language.ts';
import { Refusal } from '../../../base/refusal.ts';
import { assertHttps } from '../http/network.ts';

export interface Endpoints {
  readonly metadata: AuthorizationServerMetadata;
  /** What the tokens will be good for (RFC 8707). */
  readonly resource: string;
  readonly scopes: readonly string[];
  /** The server publishes none, so these are where revision 2025-03-26 says to look. There may be nothing there. */
  readonly areDefaults: boolean;
}

/** Finds the authorization server (RFC 9728), then its endpoints (RFC 8414 or OpenID). */
export async function findEndpoints(
  url: URL,
  resourceMetadataUrl: URL | undefined,
  fetchFn: FetchLike,
): Promise<Endpoints> {
  // A query may hold a key, which is no business of the authorization server.
  const canonical = url.origin + (url.pathname === '/' ? '' : url.pathname);
  const described = await discoverOAuthProtectedResourceMetadata(canonical, { resourceMetadataUrl }, fetchFn).catch(
    (error: unknown) => {
      if (error instanceof Refusal) throw error;
      // Revision 2025-03-26 has no such document: there the server's own origin authorizes.
      return undefined;
    },
  );
  const resource = described?.resource ?? canonical;
  if (!checkResourceAllowed({ requestedResource: url, configuredResource: resource })) {
    throw new Refusal(
      'mcp-oauth',
      t(
        `It asks for a token for ${resource}, which is not its own address.`,
        `它请求的令牌属于 ${resource}，而这不是它自己的地址。`,
      ),
    );
  }
  const named = described?.authorization_servers?.[0];
  const published = await discoverAuthorizationServerMetadata(withRootSlash(named ?? url.origin), { fetchFn }).catch(
    (error: unknown) => {
      if (named !== undefined || error instanceof Refusal || error instanceof IssuerMismatchError) throw error;
      return undefined;
    },
  );
  if (!published && named !== undefined) {
    throw new Refusal(
      'mcp-oauth',
      t(
        `Its authorization server, ${named}, publishes no OAuth metadata.`,
        `它的授权服务器 ${named} 没有公开 OAuth 元数据。`,
      ),
    );
  }
  const metadata = published ?? defaultMetadata(url.origin);
  assertHttps(new URL(metadata.authorization_endpoint));
  assertHttps(new URL(metadata.token_endpoint));
  if (!metadata.code_challenge_methods_supported?.includes('S256')) {
    const { issuer } = metadata;
    throw new Refusal(
      'mcp-oauth',
      t(
        `Its authorization server, ${issuer}, does not offer PKCE with S256, which MCP requires.`,
        `它的授权服务器 ${issuer} 不支持 MCP 要求的 PKCE（S256）。`,
      ),
    );
  }
  return { metadata, resource, scopes: described?.scopes_supported ?? [], areDefaults: !published };
}

/** Given the slash, the SDK takes an issuer with it or without: both spellings are common, and name one server. */
function withRootSlash(issuer: string): string {
  return issuer.replace(/^https:\/\/[^/]+$/, '$&/');
}

function defaultMetadata(origin: string): AuthorizationServerMetadata {
  return {
    issuer: origin,
    authorization_endpoint: `${origin}/authorize`,
    token_endpoint: `${origin}/token`,
    registration_endpoint: `${origin}/register`,
    response_types_supported: ['code'],
    code_challenge_methods_supported: ['S256'],
  };
}
