import { commandFor } from '../../base/advice.ts';
import { isDeepStrictEqual } from 'node:util';
import { t } from '../../base/language.ts';
import { ENTRY_NAME, firstOf, PROGRAM, server, type Step } from './steps.ts';

const SETTINGS = ['opencode.jsonc', 'opencode.json'];
const PLUGIN = '.opencode/plugins/trismind.js';

/** As of opencode 1.19, which has no switch for them all. */
const BUILT_IN_SERVERS = `astro,bash,biome,clangd,clojure-lsp,csharp,dart,deno,dockerfile,elixir-ls,eslint,fsharp,gleam,
  gopls,haskell-language-server,jdtls,julials,kotlin-ls,lua-ls,nixd,ocaml-lsp,oxlint,php intelephense,prisma,pyright,
  razor,ruby-lsp,rust,sourcekit-lsp,svelte,terraform,texlab,tinymist,ty,typescript,vue,yaml-ls,zls`.split(/,\s*/);

/**
 * Any `lsp` object switches on every built-in server that it does not disable, and some of those install themselves.
 * An object with another entry beside ours is the user's, and so is that choice.
 */
export const opencodeSetup: Step = (draft, setup) => {
  server(SETTINGS, 'mcp', { type: 'local', command: [PROGRAM, 'agent-server'] })(draft, setup);
  server(SETTINGS, 'lsp', { command: [PROGRAM, '--stdio'], extensions: ['.yaml', '.md', '.py'] })(draft, setup);
  const json = firstOf(draft, SETTINGS);
  if (!isDeepStrictEqual(Object.keys(json.get(['lsp']) ?? {}), [ENTRY_NAME])) return;
  for (const name of BUILT_IN_SERVERS) json.setDefault(['lsp', name], { disabled: true });
  const disabled = t(
    `Our entry under "lsp" would switch on opencode's own language servers too, so they are listed as disabled. Delete the line of any that you want.`,
    `"lsp" 下的条目会同时启用 opencode 自带的语言服务器，因此已将它们逐一标为禁用。需要哪个，删除对应的行即可。`,
  );
  draft.notice({ code: 'servers-disabled', message: disabled, file: json.path });
  if (setup.hooks.includes('opencode')) return;
  const unseen = t(
    `After an edit, opencode shows the errors of that file alone. For references that it broke elsewhere, run ${commandFor('syncHooks', 'opencode')}.`,
    `编辑后，opencode 只显示该文件的错误。要看到别处因此失效的引用，请运行 ${commandFor('syncHooks', 'opencode')}。`,
  );
  draft.notice({ code: 'no-hooks', message: unseen });
};

/** opencode's hooks are plugins. Once written, the file is the user's. */
export function opencodePlugin(command: string): Step {
  return (draft) => {
    if (draft.read(PLUGIN) === '') draft.write(PLUGIN, pluginSource(command));
  };
}

const pluginSource = (
  command: string,
): string => `// From "${PROGRAM} sync": after each edit, tells the model what is broken in the project.
import { exec } from "node:child_process";

export const TrisMind = async ({ directory: cwd }) => ({
  "tool.execute.after": async ({ tool, args }, result) => {
    if (!["edit", "write", "apply_patch"].includes(tool)) return;
    const reply = await new Promise((resolve) => {
      const options = { cwd, timeout: 60_000, windowsHide: true };
      const done = (error, text) => resolve(error ? "{}" : text);
      const child = exec("${command}", options, done);
      child.stdin.on("error", () => {});
      child.stdin.end(JSON.stringify({ tool_input: args }));
    });
    const { additionalContext } = JSON.parse(reply);
    if (additionalContext) result.output += "\\n\\n" + additionalContext;
  },
});
`;
