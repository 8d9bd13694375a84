import {
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
} from '@modelcontextprotocol/sdk/client/auth.js';
import type { AuthorizationServerMetadata } from '@modelcontextprotocol/sdk/shared/auth.js';
import { checkResourceAllowed } from '@modelcontextprotocol/sdk/shared/auth-utils.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { t } from '../../../base/language.ts';
import { Refusal } from '../../../base/refusal.ts';
import { assertHttps } from '../http/network.ts';

export interface Endpoints {
  readonly metadata: AuthorizationServerMetadata;
  /** What the tokens will be good for (RFC 8707). */
  readonly resource: string;
  readonly scopes: readonly string[];
}

/** Finds the authorization server (RFC 9728), then its endpoints (RFC 8414 or OpenID). Nothing, if it has none. */
export async function findEndpoints(
  url: URL,
  resourceMetadataUrl: URL | undefined,
  fetchFn: FetchLike,
): Promise<Endpoints | undefined> {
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
  const metadata = await discoverAuthorizationServerMetadata(named ?? url.origin, { fetchFn }).catch(
    (error: unknown) => {
      if (named !== undefined || error instanceof Refusal) throw error;
      return undefined;
    },
  );
  if (!metadata) return undefined;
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
  return { metadata, resource, scopes: described?.scopes_supported ?? [] };
}
