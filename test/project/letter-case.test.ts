import { expect, test } from 'vitest';
import { validate } from '../../server/engine/api/index.ts';
import { SystemDisk } from '../../server/engine/host/disk/system-disk.ts';
import { openProject } from '../../server/engine/host/open.ts';
import { planKnowledge } from '../../server/engine/refactor/knowledge/add.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

/** Opens names in any case, as macOS and Windows do, and `skills` by its short name. Its listings are the real ones. */
class ForgivingDisk extends SystemDisk {
  #real(path: string) {
    const inside = path.replace(this.realRoot, '');
    const real = inside
      .toLowerCase()
      .replace('skill.md', 'SKILL.md')
      .replace('docs', 'Docs')
      .replace('skills~1', 'skills');
    return path.slice(0, path.length - inside.length) + real;
  }
  override stamp(path: string) {
    return super.stamp(this.#real(path));
  }
  override entryAt(path: string) {
    return super.entryAt(this.#real(path));
  }
}

function broken(Disk = ForgivingDisk as typeof SystemDisk) {
  const root = scratchFolder();
  writeFiles(root, { ...BASE, [PATHS.skill]: '', 'Docs/cats.md': 'Cats ride the train.\n' });
  const project = openProject(root, { disk: new Disk(root) });
  return {
    project,
    check: async (target: string) => (await validate(project, { targets: [target], cwd: root })).report,
  };
}

test.each([PATHS.skill.toLowerCase(), PATHS.skill.toUpperCase(), './Skills'])(
  'the target %s finds the fault',
  async (target) => {
    expect((await broken().check(target)).diagnostics[0]).toMatchObject({ file: PATHS.skill, severity: 'error' });
  },
);

test('a target that no listing holds is refused', async () => {
  await expect(broken().check('SKILLS~1')).rejects.toThrow('another name');
});

test('a source is found in another case', () => {
  expect(planKnowledge(broken().project, 'pets', '.\\docs').details).toMatchObject({ files: 1, copied: true });
});

test.runIf(process.platform === 'linux')('a disk that tells cases apart has no such names', async () => {
  const { project, check } = broken(SystemDisk);
  await expect(check(PATHS.skill.toLowerCase())).rejects.toMatchObject({ code: 'unknown-target' });
  expect(() => planKnowledge(project, 'pets', 'docs')).toThrow('does not exist');
});
