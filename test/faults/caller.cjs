// One of several agents in a workspace. It makes its calls once its input ends, so that all start together.
const [library, calls] = process.argv.slice(2)

async function main() {
  const runtime = await require(library).createRuntime({ session: 'shared', plugins: { 'guard-loop': false } })
  console.log('ready')
  await new Promise((resolve) => process.stdin.on('end', resolve).resume())
  for (const [tool, args] of JSON.parse(calls)) {
    const { status, text } = await runtime.call(tool, args)
    if (status !== 'ok') console.error(`${tool}: ${text}`)
  }
  await runtime.dispose()
}

main()
