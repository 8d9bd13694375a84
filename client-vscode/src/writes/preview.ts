import {
  CancellationTokenSource,
  Disposable,
  Range,
  type TextEditor,
  type TextEditorDecorationType,
  ThemeColor,
  Uri,
  window,
  workspace,
} from 'vscode';
import { currentLanguage, type Notice, plural, t, type WriteSummary } from '../../../server/engine/api/base.ts';
import { choose } from '../messages.ts';
import { textTabs } from './tabs.ts';

const SCHEME = 'trismind-plan';

export interface Question {
  readonly title: string;
  /** The answer that commits. */
  readonly action: string;
  /** Lines to read before the diff. */
  readonly remarks?: readonly string[];
}

function placeOf({ file, line }: Notice): string | undefined {
  return file === undefined || line === undefined ? file : `${file}:${line}`;
}

export function describeNotice(notice: Notice): string {
  return [placeOf(notice), notice.message].filter(Boolean).join(': ');
}

/** Shows a plan as one read-only diff. It is the server's own, in which secrets are masked. */
export class Preview {
  readonly #texts = new Map<string, string>();
  readonly #added = wholeLines('diffEditor.insertedTextBackground');
  readonly #removed = wholeLines('diffEditor.removedTextBackground');
  readonly #registrations = Disposable.from(
    this.#added,
    this.#removed,
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => this.#texts.get(query) ?? '',
    }),
    window.onDidChangeVisibleTextEditors((editors) => {
      for (const editor of editors) {
        const { scheme, path } = editor.document.uri;
        if (scheme === SCHEME && path.endsWith('.diff')) this.#colour(editor);
      }
    }),
  );
  #count = 0;

  /** A read-only document. Its name's ending gives its language. */
  documentOf(name: string, text: string): Uri {
    // VS Code caches a document by its URI.
    const uri = Uri.from({ scheme: SCHEME, path: `/${name}`, query: String(++this.#count) });
    this.#texts.set(uri.query, text);
    return uri;
  }

  async confirm(plan: WriteSummary, question: Question): Promise<boolean> {
    const uri = this.documentOf(`${t('Preview', '预览')}.diff`, textOf(plan, question));
    const ownTabs = (): ReturnType<typeof textTabs> =>
      textTabs().filter((open) => open.uri.scheme === SCHEME && open.uri.query === uri.query);
    await window.showTextDocument(uri, { preview: false });
    const closed = new CancellationTokenSource();
    const listener = window.tabGroups.onDidChangeTabs((change) => {
      if (change.closed.length > 0 && ownTabs().length === 0) closed.cancel();
    });
    try {
      // Not a dialog, which would keep the user from scrolling. Cancel comes first, so that a stray Enter does no harm.
      const answer = await choose(
        [{ label: t('Cancel', '取消') }, { label: question.action, description: describeSize(plan) }],
        { title: question.title },
        closed.token,
      );
      return answer?.label === question.action;
    } finally {
      listener.dispose();
      await window.tabGroups.close(ownTabs().map(({ tab }) => tab));
      this.#texts.delete(uri.query);
    }
  }

  dispose(): void {
    this.#registrations.dispose();
  }

  /** Changed lines stand out as in the diff editor, whatever the theme does with the diff language. */
  #colour(editor: TextEditor): void {
    const lines = editor.document.getText().split(/\r?\n/);
    const matching = (pattern: RegExp): Range[] =>
      lines.flatMap((line, at) => (pattern.test(line) ? [new Range(at, 0, at, 0)] : []));
    editor.setDecorations(this.#added, matching(/^\+(?!\+\+ )/));
    editor.setDecorations(this.#removed, matching(/^-(?!-- )/));
  }
}

function wholeLines(colour: string): TextEditorDecorationType {
  return window.createTextEditorDecorationType({ isWholeLine: true, backgroundColor: new ThemeColor(colour) });
}

function describeSize({ created, updated, notices: { length: notices } }: WriteSummary): string {
  const files = created.length + updated.length;
  return [
    t(`writes ${plural(files, 'file')}`, `写入 ${files} 个文件`),
    ...(notices > 0 ? [t(plural(notices, 'notice'), `${notices} 条提示`)] : []),
  ].join(t(', ', '，'));
}

function textOf({ deleted, notices, diff }: WriteSummary, { title, remarks: given = [] }: Question): string {
  const remarks = [
    ...given,
    ...deleted.map((path) => t(`Deletes ${path}`, `删除 ${path}`)),
    ...notices.flatMap((notice) => [
      `${t('Notice', '提示')} ${placeOf(notice) ?? ''}`,
      ...wrapped(notice.message).map((line) => `  ${line}`),
    ]),
  ];
  // The question hangs over the first lines, so they hold nothing else.
  const heading = [title, '', '', ...remarks]
    .flatMap((remark) => remark.split('\n'))
    .map((line) => line && `# ${line}`);
  return [...heading, '', diff].join('\n');
}

/** An editor does not wrap by default, and a notice must be read to its end. */
export function wrapped(message: string): string[] {
  const line =
    currentLanguage() === 'zh' ? /\S.{0,44}(?:(?=\s|$)|(?<=\p{Script=Han}))|\S+/gu : /\S.{0,74}(?=\s|$)|\S+/gu;
  return message.match(line) ?? [];
}
