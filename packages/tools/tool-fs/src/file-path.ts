/** The parameter that `read`, `write` and `edit` share. */
export const FILE_PATH = {
  type: 'string',
  minLength: 1,
  description: 'The file: relative to the workspace, or absolute.',
} as const
