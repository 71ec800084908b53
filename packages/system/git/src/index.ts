export { holdingTracked, ignoredFolders, ignoredPaths, merge, uncommittedPaths } from './files.ts'
export { type Head, type Move, movesSince, readHead } from './head.ts'
export { GIT_PROGRAMS, gitFolders, repositoryOf } from './repository.ts'
export { entries, git } from './run.ts'
