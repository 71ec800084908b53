import { total } from '../src/cart.js'

function check(claim, actual, expected) {
  if (actual === expected) return console.log(`pass: ${claim}`)
  console.log(`FAIL: ${claim}: expected ${expected}, got ${actual}`)
  process.exitCode = 1
}

const items = [
  { name: 'rope', cents: 9000, quantity: 1 },
  { name: 'carabiner', cents: 800, quantity: 3 },
]

check('an empty cart costs nothing', total([]), 0)
check('each item is charged as often as it was ordered', total(items), 11400)
