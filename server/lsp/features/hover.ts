import type { CancellationToken, Hover, HoverParams, MarkupContent, MarkupKind } from 'vscode-languageserver';
import { type Block, hover, readsPython, toMarkdown, toPlainText } from '../../engine/api/editor.ts';
import { throwIfCancelled } from '../errors.ts';
import type { FeatureContext } from '../feature.ts';

/** `formats` are the client's, best first. */
export function markupOf(blocks: readonly Block[], formats: readonly MarkupKind[] | undefined): MarkupContent {
  const kind = formats?.find((format) => format === 'markdown' || format === 'plaintext') ?? 'plaintext';
  return { kind, value: kind === 'markdown' ? toMarkdown(blocks) : toPlainText(blocks) };
}

export async function hoverAt(
  context: FeatureContext,
  { textDocument, position }: HoverParams,
  token: CancellationToken,
): Promise<Hover | null> {
  const asked = context.documentAt(textDocument.uri);
  if (asked && readsPython(asked.project, asked.file, asked.offsetAt(position))) await context.parsersLoaded();
  throwIfCancelled(token);
  const document = context.documentAt(textDocument.uri);
  const found = document && hover(document.project, document.file, document.offsetAt(position));
  if (!document || !found) return null;
  const formats = context.client.capabilities.textDocument?.hover?.contentFormat;
  return { contents: markupOf(found.blocks, formats), range: document.rangeOf(found.span) };
}
