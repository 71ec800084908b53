export { diffTexts, holdingTracked, ignoredFolders, ignoredPaths, merge, uncommittedPaths } from './files.ts'
export { type Head, type Move, movesSince, readHead } from './head.ts'
export { GIT_PROGRAMS, gitFolders, type Repository, repositoryOf } from './repository.ts'
export { entries, type GitOptions, git, runGit } from './run.ts'
