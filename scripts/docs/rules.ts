import { type Example, RULES, type Rule } from '../../server/engine/api/index.ts';

const FENCE_LANGUAGES: Record<string, string> = {
  yaml: 'yaml',
  yml: 'yaml',
  md: 'markdown',
  py: 'python',
  json: 'json',
};

/** The Markdown of docs/rules.md. */
export function ruleReference(): string {
  const row = ({ code, level, group, optIn, origin, summary }: Rule): string =>
    `| [\`${code}\`](#${code}) | ${level}${group ? `, with \`${group}\`` : optIn ? ', opt-in' : ''} | ${origin} | ${summary()} |`;
  return (
    [
      '# Rules',
      '<!-- Generated from server/engine/rules by `npm run docs`. -->',
      "Codes are stable; the wording of messages is not. `trismind-lsp explain CODE` prints a rule's section.\n" +
        "A rule's origin is TrisMind's *manual*, or this project's reading of it (*inferred*).\n" +
        'To change a level or silence a rule, see [Validation](validation.md#settings).',
      ['| Code | Level | Origin | What is wrong |', '| --- | --- | --- | --- |', ...RULES.map(row)].join('\n'),
      ...RULES.flatMap(section),
    ].join('\n\n') + '\n'
  );
}

function section({ code, summary, why, failing, fixed }: Rule): string[] {
  return [`## ${code}`, `${summary()} ${why()}`, ...example('Fails', failing), ...example('Fixed', fixed)];
}

function example(title: string, files: Example): string[] {
  if (typeof files === 'function') return [`**${title}:** ${files()}`];
  return Object.entries(files).map(([path, text], index) => {
    const language = FENCE_LANGUAGES[path.slice(path.lastIndexOf('.') + 1)] ?? 'text';
    // Indented, so that Git does not take the example of conflict markers for a conflict.
    const block = `\`\`\`${language}\n${text}\`\`\``.replace(/^(?=.)/gm, ' ');
    return `${index === 0 ? `**${title}:**` : 'with'} \`${path}\`\n\n${block}`;
  });
}
