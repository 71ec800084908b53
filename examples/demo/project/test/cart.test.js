import assert from 'node:assert/strict'
import { test } from 'node:test'
import { total } from '../src/cart.js'

test('an empty cart costs nothing', () => {
  assert.equal(total([]), 0)
})

test('each item is charged as often as it was ordered', () => {
  const items = [
    { name: 'rope', cents: 9000, quantity: 1 },
    { name: 'carabiner', cents: 800, quantity: 3 },
  ]
  assert.equal(total(items), 11400)
})
