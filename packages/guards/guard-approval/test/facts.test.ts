import { expect, test } from '#test'
import { gatherFacts } from '../src/facts.ts'

// Root can read everything, so the gap is injected.
test('deleting a folder loses the files in it that could not be read', async ({ project }) => {
  project.write({ 'data/locked': '' })
  const path = project.path('data/locked')
  const snapshots = { coverage: async () => ({ covered: true }), gaps: async () => [{ path, why: 'unreadable' }] }
  const effect = { kind: 'delete', path: project.path('data') }
  const facts = await gatherFacts({ footprint: [effect] }, [effect], {
    workspace: project.root,
    snapshots: () => snapshots,
    neighbours: () => undefined,
  })
  expect(facts.get(effect).losses).toEqual([{ path, why: 'it cannot be read' }])
})
