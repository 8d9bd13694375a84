import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { quoted } from '../../base/text.ts';
import { BUILT_IN, EXTENSION_TAGS } from '../../syntax/template/builtins.ts';
import type { TemplateAnalysis } from '../../syntax/template/uses.ts';
import type { Fault } from '../diagnostic.ts';

/** What a template that parses may still fail on, whoever uses it. */
export function faultsOfTemplate({ applied, extensions }: TemplateAnalysis): Fault[] {
  return [...applied.flatMap(misspelling), ...extensions.map(missingExtension)];
}

/** A name that is like no built-in one may well be the runtime's own. */
function misspelling({ kind, name, start, end }: TemplateAnalysis['applied'][number]): Fault[] {
  if (BUILT_IN[kind].includes(name)) return [];
  // Nearly every name of one or two letters is an edit away from `d`, `e` or `eq`.
  const suggestions = nearMisses(name, BUILT_IN[kind]).filter((near) => near.length > 2 || near === name.toLowerCase());
  if (suggestions.length === 0) return [];
  const what = kind === 'filter' ? t('filter', '过滤器') : t('test', '测试');
  const message = t(`Jinja has no ${what} ${quoted(name)}.`, `Jinja 没有名为 ${quoted(name)} 的${what}。`);
  return [{ start, end, code: 'template-filter', message: message + didYouMean(suggestions), suggestions }];
}

function missingExtension({ name, start, end }: TemplateAnalysis['extensions'][number]): Fault {
  const extension = EXTENSION_TAGS.get(name);
  const message = t(
    `The tag "${name}" is a syntax error unless the runtime loads the extension ${extension}.`,
    `除非运行时加载了扩展 ${extension}，否则标签 "${name}" 是语法错误。`,
  );
  return { start, end, code: 'template-extension', message };
}
