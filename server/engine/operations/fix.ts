export { type FixedProblem, type FixedProject, fixAutomatically } from '../refactor/fixes/fix-automatically.ts';
export { fixOperation, fixOperationFor } from '../refactor/fixes/fix-one.ts';
