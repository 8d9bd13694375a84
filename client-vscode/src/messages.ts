import { type CancellationToken, type QuickPickItem, type QuickPickOptions, window } from 'vscode';
import { errorMessage } from '../../server/engine/api/base.ts';

/** VS Code makes a link, also to a command, of `[text](target)` in a notification. A project's text must stay text. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** In a label, `$(name)` would become an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

/** A message with buttons. It does not wait for them, as a notification may stay unanswered for ever. */
export function tell(
  text: string,
  actions: Readonly<Record<string, (() => unknown) | false>> = {},
  level: 'Information' | 'Warning' = 'Information',
): void {
  const buttons = Object.keys(actions).filter((title) => actions[title]);
  void window[`show${level}Message`](withoutLinks(text), ...buttons).then(
    showingFailure((title = '') => actions[title] && actions[title]()),
  );
}

/** A webview takes the focus back a moment after the palette has closed, which must not cancel the next question. */
export const STAYS_OPEN = { ignoreFocusOut: true } as const;

export function choose<Item extends QuickPickItem>(
  items: readonly Item[],
  options: QuickPickOptions,
  token?: CancellationToken,
): Thenable<Item | undefined> {
  return window.showQuickPick(items, { ...options, ...STAYS_OPEN }, token);
}

export function chooseSeveral<Item extends QuickPickItem>(
  items: readonly Item[],
  options: QuickPickOptions,
): Thenable<Item[] | undefined> {
  return window.showQuickPick(items, { ...options, ...STAYS_OPEN, canPickMany: true });
}

/** A refusal is shown as the server worded it, without VS Code's "Error running command". */
export function showingFailure<Args extends unknown[]>(
  work: (...args: Args) => unknown,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      await work(...args);
    } catch (error) {
      void window.showErrorMessage(withoutLinks(errorMessage(error)));
    }
  };
}
