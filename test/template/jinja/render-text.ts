import { readData, toValue, type Written } from '../../../server/engine/model/render/data.ts';
import { Program } from '../../../server/engine/syntax/template/evaluate/program.ts';
import { renderTemplate } from '../../../server/engine/syntax/template/evaluate/render.ts';
import { withMeter } from '../../../server/engine/syntax/template/evaluate/stops.ts';
import type { Dict, Value } from '../../../server/engine/syntax/template/evaluate/values.ts';

/** A template on its own, outside any project. `data` is JSON. */
export function renderText(template: string, data = '{}', fragments: Record<string, string> = {}) {
  const names = withMeter(() => (toValue(readData(data) as Written) as Dict).entries() as [string, Value][]);
  const load = (_: string, name: string) =>
    Object.hasOwn(fragments, name) ? new Program(name, fragments[name]) : undefined;
  const { pieces } = renderTemplate(new Program('template', template), new Map(names), load);
  return pieces.map(({ text }) => text).join('');
}
