import { expect, test } from 'vitest'
import { plainWrites } from './shell-writes'

test.each([
  ["sed -i 's/a/b/' one.js 'two words.js'", ['sed one.js', 'sed two words.js']],
  ["sed -i '' -e 's/a/b/' -e 1d one.js", ['sed one.js']],
  ['sed -Ei.bak "s/$OLD/b/" one.js', ['sed one.js']],
  ['sed --in-place --file=fix.sed one.js', ['sed one.js']],
  [
    'cd src && sort a >b 2>&1; (cd lib; date >> c); date >| ../d',
    ['redirect src/b', 'redirect src/lib/c', 'redirect d'],
  ],
  ['npm test | tee -a out.log', ['tee out.log']],
  ['{ date; id; } > both', ['redirect both']],
  ['git mv a b && cp -r c d e', ['mv b', 'cp e/', 'cp e/']],
  ['rm -f a *.tmp -- -b || rm c', ['rm a', 'rm -b']],
  ['cd "$DIR" && rm a /srv/b', ['rm /srv/b']],
  ["cat > a <<'END'\nrm b > c\nEND", ['redirect a']],
])('%j writes %j', (command, writes) => {
  expect(plainWrites(command).map(({ by, path }) => `${by} ${path}`)).toEqual(writes)
})

test.each([
  "sed -n '1,5p' a",
  "echo 'a > b' && git commit -m 'rm a'",
  'for f in a b; do rm a; done',
  'if test -d x; then cd x; fi; rm a',
  'echo a > "$OUT"; rm ~/a {a,b}; cp a $(mktemp)',
  'git rm --cached a; cp -n a b; mv -t dir a',
  'docker exec db rm a',
  'test a > b "unclosed',
])('%j plainly writes nothing', (command) => {
  expect(plainWrites(command)).toEqual([])
})

test.each([
  ["cat <<'END' > a\n$x\nEND", [null, '$x\n']],
  ['cat <<-END | tee a\n\tx\n\tEND', [null, 'x\n']],
  ['echo "x  y" z >> a', ['', 'x  y z\n']],
  ["sed -i 's/a\\.b(c)\\/d/e \\& f/g' a", ['a.b(c)/d', 'e & f']],
  ['cat > a <<END\n$x\nEND', []],
  ['echo -n x > a', []],
  ['echo x 2> a', []],
  ["sed -i 's/a*/b/' a", []],
  ["sed -i 's/a/[&]/' a", []],
  ["sed -Ei 's/(a)/b/' a", []],
  ["sed -i 's/a/b/; s/c/d/' a", []],
  ["sed -i '3s/a/b/' a", []],
])('what %j changes is %j', (command, texts) => {
  const [write] = plainWrites(command)
  expect(write?.changes.flatMap(({ before, after }) => [before, after])).toEqual(texts)
})
