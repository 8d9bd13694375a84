import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { usersByResource } from '../manage/referrers.ts';
import { requireFreeId } from '../../model/require.ts';
import { isValidId } from '../../model/ids.ts';
import { mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { idsOf } from '../../model/resources.ts';
import { itemOf, type ManagedKind, type ResourceItem, scaffold, titleOf } from './kind.ts';
import { type McpItem, mcp } from './mcp.ts';
import { addFunctionRename } from './tool-function.ts';
import { scaffoldText } from '../../model/scaffold-text.ts';

export interface ToolItem extends ResourceItem<'tool'> {
  readonly entry: string;
  readonly function: string | null;
  readonly used_by: readonly string[];
}

const PYTHON_KEYWORD =
  /^(?:and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$/;

export const tool: ManagedKind<ToolItem | McpItem> = {
  list(project, options) {
    const usersOf = usersByResource(project, 'tool');
    const tools = idsOf(project, 'tool').map((id) => {
      const entry = mainFileOf({ kind: 'tool', id });
      return {
        ...itemOf('tool', id),
        entry,
        function: seemsToDefine(project, entry, id) ? id : null,
        used_by: usersOf(id),
      };
    });
    return [...tools, ...mcp.list(project, options)];
  },

  checkName(name) {
    if (!PYTHON_KEYWORD.test(name)) return;
    throw new Refusal(
      'id-invalid',
      t(
        `"${name}" is a Python keyword, so it cannot name the Tool's function. Try "${name}_tool".`,
        `"${name}" 是 Python 关键字，不能用作 Tool 的函数名。可以改用 "${name}_tool"。`,
      ),
    );
  },

  create: (project, id) => scaffold(requireFreeId(project, 'tool', id), filesOf(id)),

  rename(mending, id, newName) {
    if (!defines(mending.project, mainFileOf({ kind: 'tool', id }), id)) return;
    addFunctionRename(mending, id, id, newName, { withFolder: true });
  },
};

function defines(project: Project, file: string, name: string): boolean {
  return project.facts(file).python?.functions.some((found) => found.name === name) ?? false;
}

/** Loading Python's parser takes longer than all the rest of a listing, so it is asked only where the text is unclear. */
function seemsToDefine(project: Project, file: string, name: string): boolean {
  const text = project.store.text(file);
  if (!text?.includes(name)) return false;
  const at = isValidId('tool', name) ? text.search(new RegExp(`^(?:async +)?def +${name} *[([]`, 'm')) : -1;
  const quotes = text.slice(0, Math.max(0, at)).match(/"""|'''/g) ?? [];
  const isOutsideString = quotes.length % 2 === 0 && new Set(quotes).size <= 1;
  return (at >= 0 && isOutsideString) || defines(project, file, name);
}

function filesOf(id: string): Record<string, string> {
  return {
    'tool.py': `def ${id}(query: str) -> str:
    """${scaffoldText('toolDocstring')}

    Args:
        query: ${scaffoldText('toolParameter')}

    Returns:
        ${scaffoldText('toolResult')}
    """
    raise NotImplementedError
`,
    'README.md': `# ${titleOf(id)}

${scaffoldText('toolReadme')}
`,
  };
}
