import { isRecord } from '../base/data.ts';
import { fieldsOf } from '../schema/fields.ts';
import type { YamlPath } from '../syntax/yaml/tree.ts';
import { CONTROLS } from './controls.ts';
import { POLICY_FILE } from './layout.ts';
import { fitsPattern } from './named-in.ts';
import type { Project } from './project.ts';

/**
 * Whether the Policy holds a name where it is no reference: as a key, under a key of the user's own, or by a pattern
 * such as `wipe_*`. What TrisMind makes of those is unknown. All of a Policy that does not parse counts.
 */
export function namesInOwnWords(project: Project): (name: string) => boolean {
  const { parsed, view, references } = project.facts(POLICY_FILE);
  const data = view?.withBareKeys;
  const schema = project.schemaFor('policy');
  const understood = new Set(references.map(({ site }) => (site.form === 'yaml' ? site.path.join('\0') : '')));
  const textsIn = (value: unknown, path: YamlPath): string[] => {
    if (Array.isArray(value)) return value.flatMap((item, index) => textsIn(item, [...path, index]));
    if (isRecord(value)) {
      const known = fieldsOf(schema, path, data).map(({ name }) => name);
      return Object.entries(value).flatMap(([key, item]) => [
        known.includes(key) ? '' : key,
        ...textsIn(item, [...path, key]),
      ]);
    }
    const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
    if (understood.has(path.join('\0'))) return text.match(/^[^/]*\*[^/]*/) ?? [];
    return CONTROLS.some((control) => control === text) ? [] : [text];
  };
  const text = (parsed ? textsIn(data, []).join(' ') : (project.store.text(POLICY_FILE) ?? '')).toLowerCase();
  // Some hosts write an MCP tool as `mcp__server__tool`.
  const words = new Set([text, text.replaceAll('__', ' ')].flatMap((each) => each.match(/[\w*-]+/g) ?? []));
  const patterns = [...words].filter((word) => word.includes('*') && /\w/.test(word)).map((word) => word.split('*'));
  return (name) => words.has(name.toLowerCase()) || patterns.some((parts) => fitsPattern(name.toLowerCase(), parts));
}
