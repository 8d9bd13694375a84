import { type Disposable, Uri, type Webview, window } from 'vscode';
import { currentLanguage, errorMessage, plural, t } from '../../../server/engine/api/base.ts';
import type { PromptPreview } from '../../../server/engine/api/editor.ts';
import { resourceAt } from '../../../server/engine/api/index.ts';
import type { Projects } from '../projects.ts';
import type { Server } from '../server.ts';
import type { FromPage, Rendered, Subject, ToPage } from '../webview/messages.ts';
import { LivePanel } from './live-panel.ts';

/** The prompt that a file belongs to: its Node's, the system's, or for a fragment that of its first user. */
export function promptAt(projects: Projects, uri: Uri): Subject | undefined {
  const found = projects.locate(uri);
  if (!found) return undefined;
  const [{ root }, resource] = [found.project, resourceAt(found.path)];
  if (found.path.startsWith('prompts/')) return { root, id: found.path };
  return resource?.kind === 'node' ? { root, id: resource.id } : undefined;
}

const keyOf = ({ root, id }: Subject): string => `${root} ${id}`;

/** A prompt as the model gets it. Like Markdown's preview, it goes along to the next prompt that the user opens. */
export class PromptPanel extends LivePanel<Subject, FromPage> {
  readonly #extension: Uri;
  readonly #server: Server;
  readonly #follower: Disposable;
  /** What the user typed in each prompt's fields. It is never stored, as it may be private. */
  readonly #typed = new Map<string, Map<string, string>>();
  #last: { readonly key: string; readonly rendered: Rendered } | undefined;

  constructor(extension: Uri, server: Server, projects: Projects) {
    super('trismind.prompt', projects, [extension]);
    this.#extension = extension;
    this.#server = server;
    this.#follower = window.onDidChangeActiveTextEditor((editor) => {
      const next = this.panel && editor && promptAt(projects, editor.document.uri);
      // A fragment that the prompt loads is edited for that prompt's sake.
      if (!next || (next.root === this.subject?.root && this.#links().some(({ file }) => file === next.id))) return;
      this.subject = next;
      void this.redraw();
    });
  }

  override show(subject: Subject): void {
    super.show(subject, true);
  }

  override dispose(): void {
    super.dispose();
    this.#follower.dispose();
  }

  protected pageOf(webview: Webview): string {
    const address = (path: string): string => webview.asWebviewUri(Uri.joinPath(this.#extension, path)).toString();
    const nonce = crypto.randomUUID();
    return `<!doctype html>
<html lang="${currentLanguage()}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<link rel="stylesheet" href="${address('media/prompt.css')}">
<script nonce="${nonce}" src="${address('dist/prompt.js')}" defer></script>
</head>
<body></body>
</html>`;
  }

  protected async messageFor(subject: Subject): Promise<ToPage> {
    const [{ root, id }, key] = [subject, keyOf(subject)];
    const typed = this.#typed.get(key) ?? new Map<string, string>();
    const render = (inputs: object): Promise<PromptPreview> =>
      this.#server.ask('trismind.render', { root, id, inputs });
    let notice: string | undefined;
    try {
      const preview = await render(Object.fromEntries(typed)).catch(async (error: unknown) => {
        // A value may be for an input that has gone, and then has no field to clear it in.
        const plain = await render({});
        const gone = [...typed.keys()].filter((name) => !plain.inputs.some((input) => input.name === name));
        for (const name of gone) typed.delete(name);
        if (gone.length > 0) return render(Object.fromEntries(typed));
        notice = errorMessage(error);
        return plain;
      });
      this.#last = { key, rendered: renderedOf(preview, typed) };
    } catch (error) {
      notice = errorMessage(error);
      if (this.#last?.key !== key)
        this.#last = { key, rendered: { title: id, size: '', fields: [], text: '', lists: [] } };
    }
    const { rendered } = this.#last;
    if (this.panel) this.panel.title = t(`Prompt: ${rendered.title}`, `Prompt：${rendered.title}`);
    return { subject, rendered, notice };
  }

  protected receive(message: FromPage, subject: Subject): unknown {
    if ('open' in message) {
      const link = this.#links()[message.open];
      return link && this.open(subject, link);
    }
    if (!('input' in message)) return undefined;
    const typed = this.#typed.get(keyOf(subject)) ?? new Map<string, string>();
    this.#typed.set(keyOf(subject), typed);
    if (message.value === '') typed.delete(message.input);
    else typed.set(message.input, message.value);
    return this.redraw();
  }

  #links(): Rendered['lists'][number]['links'] {
    return this.#last?.rendered.lists.flatMap(({ links }) => links) ?? [];
  }
}

function renderedOf(preview: PromptPreview, typed: ReadonlyMap<string, string>): Rendered {
  const { id, text, tokens, promptTokens, tokenizer, inputs, sources, assumptions } = preview;
  const lists = [
    {
      title: t('Assumed, for want of a value', '因缺少值而作的假定'),
      links: assumptions.map(({ tag, taken, file, line }) => {
        const note = taken === undefined ? '' : taken ? t('taken', '成立') : t('not taken', '不成立');
        return { text: tag, note, file, line };
      }),
    },
    {
      title: t(`Tokens by source, estimated with ${tokenizer}`, `各来源的 token 数（按 ${tokenizer} 估算）`),
      links: sources.map(({ file, tokens: own }) => ({ text: file, note: String(own), file })),
    },
  ];
  const granted =
    tokens === promptTokens ? '' : t(`, ${tokens} with Skills and tools`, `，连同 Skill 和工具共 ${tokens} 个`);
  return {
    title: id,
    size: t(plural(promptTokens, 'token'), `${promptTokens} 个 token`) + granted,
    fields: inputs.map(({ name, type = '', description = '', default: preset }) => ({
      name,
      type,
      hint: preset === undefined ? description : typeof preset === 'string' ? preset : JSON.stringify(preset),
      value: typed.get(name) ?? '',
    })),
    text,
    lists: lists.filter(({ links }) => links.length > 0),
  };
}
