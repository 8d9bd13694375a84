import { type InlayHint, InlayHintKind, type InlayHintParams, InlayHintRefreshRequest } from 'vscode-languageserver';
import { inlayHints, toPlainText } from '../../engine/api/editor.ts';
import type { FeatureContext, ProjectDocument } from '../feature.ts';

/** Long enough to let a burst of typing or a checkout end. */
const REFRESH_DELAY_MS = 200;

function fingerprintOf({ project, file, text }: ProjectDocument): string {
  return JSON.stringify(inlayHints(project, file, { start: 0, end: text.length }));
}

/** An editor asks again by itself when a document changes, but must be told when another file changes its hints. */
export class InlayHints {
  readonly #context: FeatureContext;
  readonly #canRefresh: boolean;
  /** By URI. */
  readonly #shown = new Map<string, { text: string; fingerprint: string }>();
  #timer: NodeJS.Timeout | undefined;

  constructor(context: FeatureContext) {
    this.#context = context;
    this.#canRefresh = context.client.capabilities.workspace?.inlayHint?.refreshSupport === true;
    if (!this.#canRefresh) return;
    context.onProjectChanged(() => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => void this.#refreshIfStale().catch(() => {}), REFRESH_DELAY_MS).unref();
    });
  }

  in({ textDocument: { uri }, range }: InlayHintParams): InlayHint[] {
    const document = this.#context.documentAt(uri);
    if (!document) return [];
    const { project, file, text } = document;
    if (this.#canRefresh && this.#shown.get(uri)?.text !== text)
      this.#shown.set(uri, { text, fingerprint: fingerprintOf(document) });
    return inlayHints(project, file, document.spanOf(range)).map(({ offset, kind, label, tooltip }) => ({
      position: document.positionAt(offset),
      label,
      tooltip: toPlainText(tooltip),
      paddingLeft: true,
      ...(kind === 'type' && { kind: InlayHintKind.Type }),
    }));
  }

  async #refreshIfStale(): Promise<void> {
    let isStale = false;
    for (const [uri, { text, fingerprint }] of this.#shown) {
      const document = this.#context.documentAt(uri);
      const isOpen = document !== undefined && this.#context.openFiles(document.project).has(document.file);
      if (!isOpen || document.text !== text) this.#shown.delete(uri);
      else isStale ||= fingerprintOf(document) !== fingerprint;
    }
    if (!isStale) return;
    this.#shown.clear();
    await this.#context.sendRequest(InlayHintRefreshRequest.type);
  }
}
