import fc from 'fast-check';
import { beforeEach } from 'vitest';
import { setLanguage } from '../../server/engine/base/language.ts';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 200) });

delete process.env.TRISMIND_UNDO;

beforeEach(() => setLanguage('en'));
