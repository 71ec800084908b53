import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from '#test'
import { decode, decodeText, encode } from '../src/index.ts'

test('any bytes come back exactly from their text', async () => {
  const marks = ['', 'efbbbf', 'fffe', 'feff'].map((hex) => Buffer.from(hex, 'hex'))
  const piece = fc.oneof(fc.uint8Array({ maxLength: 3 }), fc.string({ unit: 'binary' }).map(Buffer.from))
  const property = fc.asyncProperty(fc.constantFrom(...marks), fc.array(piece), async (mark, pieces) => {
    const bytes = Buffer.concat([mark, ...pieces])
    const decoded = await decode(bytes)
    expect(encode(decoded.text, decoded, 'a').toString('hex')).toBe(bytes.toString('hex'))
  })
  await fc.assert(property, { seed: 1, numRuns: 500 })
})

test.for([
  ['Shift_JIS', '// これは設定ファイルです。変更したあとは、サーバーをもう一度起動してください。\nport = 80\n'],
  ['GB18030', '// 这是一个配置文件。在修改了它的内容以后，我们要重新启动服务器，不然它是不会生效的。\n'],
  [
    'windows-1251',
    'Это файл настроек. После того как вы его измените, не забудьте перезапустить сервер и проверить его.\n',
  ],
  ['ISO-8859-1', 'name = "Müller"\nsize = "5 µm"\n'],
  ['windows-1252', '“quoted” – 5 €\n'],
])('%s is read as such', async ([name, text]) => {
  expect(await decode(iconv.encode(text, name))).toMatchObject({ text, codec: { name } })
})

test('decodeText reads a manifest however it was saved', () => {
  const saved = ['utf8', 'utf16le', 'utf16be'].map((name) => iconv.encode('{"é":1}', name, { addBOM: true }))
  for (const bytes of [...saved, Buffer.from('{"é":1}', 'latin1'), new TextEncoder().encode('{"é":1}')]) {
    expect(JSON.parse(decodeText(bytes))).toEqual({ é: 1 })
  }
})
