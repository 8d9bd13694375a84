import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findPython, importTools } from '../../server/engine/host/python/import-tools.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';

const python = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).stdout?.trim();

afterEach(() => vi.unstubAllEnvs());

function project(files: Record<string, string>) {
  const root = join(scratchFolder(), '项目 a');
  writeFiles(join(root, 'tools/local'), files);
  return root;
}

test('with no Python, the refusal names what was tried', () => {
  const root = scratchFolder();
  vi.stubEnv('PATH', root);
  expect(() => findPython(root)).toThrow('tried .venv, python3, python, py');
  expect(() => findPython(root, 'no/python')).toThrow('tried no/python');
  writeFiles(root, { '.venv/bin/python': '' });
  expect(() => findPython(root)).toThrow('tried .venv/bin/python)');
});

test('a Python that cannot start is a refusal, not a fault of each Tool', async () => {
  const root = scratchFolder();
  await expect(importTools(root, join(root, 'absent'), ['a'])).rejects.toMatchObject({ code: 'python-not-found' });
});

describe.skipIf(!python)('with python3 installed', () => {
  test('Tools are imported as packages, apart from each other, and leave no file', async () => {
    const root = project({
      'json/tool.py': 'import json, sibling\nfrom .inner.deep import a\nfrom . import b\njson.dumps(a + b + sibling.c)',
      'json/__init__.py': 'b = 1',
      'json/inner/deep.py': 'a = 1',
      'json/sibling.py': 'c = 1',
      'other/tool.py': 'import sibling\nsibling.d\nif __name__ == "__main__": raise Exception()',
      'other/sibling.py': 'd = 1',
      'noisy/tool.py': 'import sys\nfor out in sys.stdout, sys.stderr: out.write("中" * 2_000_000)',
      'threaded/tool.py': 'import threading\nthreading.Thread(target=threading.Event().wait).start()',
    });
    const before = readFiles(root);
    const onProgress = vi.fn();
    expect(await importTools(root, python, ['json', 'other', 'noisy', 'threaded'], { onProgress })).toEqual(new Map());
    expect(readFiles(root)).toEqual(before);
    expect(onProgress).toHaveBeenLastCalledWith('Importing Tools', 4, 4);
  });

  test.each([
    ['\nimport not_installed', 2, "failed: ModuleNotFoundError: No module named 'not_installed'"],
    ['from .absent import a', 1, "No module named '.absent'"],
    ['\n\nfrom . import helper', 3, 'ValueError: 中文'],
    ['a = 1\ndef (', 2, 'SyntaxError'],
    ['import sys\nsys.exit(0)', 2, 'exits while it is being imported (SystemExit: 0)'],
    ['input()', 1, 'EOFError'],
    [
      'import os\nos.write(2, b"last words")\nos._exit(0)',
      undefined,
      '(exit status 0) while importing Tool "a". last words',
    ],
    ['import os\nraise Exception(os.environ["A_TOKEN"] + " password=abc")', 2, 'Exception: ****** password=******'],
    ['raise Exception("\\x1b[31ma\\n" * 100_000)', 1, 'a a a'],
  ])('%j fails', async (source, line, message) => {
    vi.stubEnv('A_TOKEN', 'hunter2');
    const root = project({ 'a/tool.py': source, 'a/helper.py': 'raise ValueError("中文")' });
    const failure = (await importTools(root, python, ['a'])).get('a');
    expect(failure).toEqual({ line, message: expect.stringContaining(message) });
    expect(failure?.message.length).toBeLessThan(500);
  });

  test('a Tool that never finishes is stopped', async () => {
    const root = project({ 'a/tool.py': 'import time\ntime.sleep(600)' });
    expect((await importTools(root, python, ['a'], { timeoutMs: 300 })).get('a')?.message).toContain('0.3 seconds');
  });

  describe.skipIf(process.platform !== 'linux')('on Linux', () => {
    const spawner = (newSession: 'True' | 'False', then: string) => `
import os, signal, subprocess, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = subprocess.Popen(["sleep", "600"], start_new_session=${newSession})
with open("pids", "w") as file: file.write(f"{os.getpid()} {child.pid}")
${then}`;
    const pidsIn = (root: string) =>
      vi.waitFor(() => /(\d+) (\d+)/.exec(readFileSync(join(root, 'pids'), 'utf8'))!.slice(1), 60_000);
    const isRunning = (pid: string) => /\) [^Z]/.test(spawnSync('cat', [`/proc/${pid}/stat`]).stdout.toString());

    test('what a Tool starts does not outlive its import', async () => {
      const root = project({ 'a/tool.py': spawner('True', '') });
      expect(await importTools(root, python, ['a'])).toEqual(new Map());
      expect((await pidsIn(root)).filter(isRunning)).toEqual([]);
    });

    test('an abort ends the whole tree', async () => {
      const root = project({ 'a/tool.py': spawner('True', 'time.sleep(600)') });
      const controller = new AbortController();
      const importing = importTools(root, python, ['a'], { signal: controller.signal });
      const pids = await pidsIn(root);
      expect(pids.filter(isRunning)).toEqual(pids);
      controller.abort(new Error('enough'));
      await expect(importing).rejects.toThrow('enough');
      expect(pids.filter(isRunning)).toEqual([]);
    });

    test('nothing is left after Ctrl-C', async () => {
      const root = project({ 'a/tool.py': spawner('False', 'time.sleep(600)') });
      const script = `
        import { importTools } from './server/engine/host/python/import-tools.ts';
        await importTools(process.argv[1], process.argv[2], ['a']);`;
      const host = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script, root, python]);
      onTestFinished(() => void host.kill());
      const pids = await pidsIn(root);
      host.kill('SIGINT');
      await expect.poll(() => pids.filter(isRunning), { timeout: 60_000 }).toEqual([]);
    });

    test("the given Python comes first, then the project's, then the system's", () => {
      const root = scratchFolder();
      const link = (folder: string, name: string) => {
        mkdirSync(join(root, folder), { recursive: true });
        symlinkSync(python, join(root, folder, name));
        return join(root, folder, name);
      };
      vi.stubEnv('PATH', join(root, 'bin'));
      const system = link('bin', 'python');
      expect(findPython(root)).toBe(system);
      const own = link('.venv/bin', 'python');
      expect(findPython(root)).toBe(own);
      expect(findPython(root, 'python')).toBe(system);
    });
  });
});
