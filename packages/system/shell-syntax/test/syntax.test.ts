import { table } from './scene.ts'

table('every part of a command is judged', [
  ['git status && rm -rf ../other', 'search ., delete ../other'],
  ['true || rm x; exit 0; rm y', 'delete x, delete y'],
  ['(rm x) | { rm y; } &', 'delete x, delete y'],
  ['echo "$(rm x)" `rm y` <(rm z)', 'delete x, delete y, delete z'],
  ['echo ${A:-$(rm x)} $((1 + $(rm y))) ${A/$(rm z)/}', 'delete x, delete y, delete z'],
  ['[[ -n $(rm x) ]]; case $(rm y) in a) rm z;; esac', 'delete x, delete y, delete z'],
  ['A=$(rm x) B=($(rm y))', 'delete x, delete y'],
  ['if a; then rm x; elif b; then rm y; else rm z; fi', 'unknown, delete x, delete y, delete z'],
  ['cat <<E\n$(rm x)\nE', 'delete x'],
  ['f() { rm "$1"; }; f x; f y', 'delete x, delete y'],
  ['ls() { rm x; }; ls', 'delete x'],
  ["trap 'rm x' EXIT; cd src", 'delete x, delete src/x'],
  ['echo "unclosed', 'destructive'],
  ['echo $(if)', 'destructive'],
])

table('data is not a command', [
  ["cat <<'E' > notes\nrm -rf / $(rm x)\nE", 'write notes'],
  ["git commit -m 'never rm -rf /'", 'git .git'],
  ['git commit -m "$(cat <<\'E\'\nrm -rf /\nE\n)"', 'git .git'],
  ['echo rm -rf / # rm x', ''],
  ["grep 'rm -rf' a.txt", 'read a.txt'],
])

table('redirections', [
  ['echo > ../b 2>> log < a.txt', 'write ../b, write log, read a.txt'],
  ['echo &> x >| y >& z', 'write x, write y, write z'],
  ['echo > /dev/null 2>&1 > /dev/stderr 3> /dev/fd/1 4>&-', ''],
  ['echo > /dev/tcp/example.invalid/80', 'network example.invalid'],
  ['{ cd src; } > x', 'write x'],
  ['echo > "$F"', 'destructive'],
  ['echo >> "$F"', 'unknown'],
  ['echo > log-$(date +%s).txt', 'write some .'],
  ['echo > /tmp/out.$$', 'write /tmp/out.$$'],
])

table('words are expanded as bash would', [
  ['rm ~/x "~y" $HOME/z', 'delete ~/x, delete ~y, delete ~/z'],
  ['rm ~other/x', 'destructive'],
  ["rm {a,b{1..2}}.o '{c,d}'", 'delete a.o, delete b1.o, delete b2.o, delete {c,d}'],
  ["rm *.txt '*.ts' */x.?s", 'delete a.txt, delete b.txt, delete *.ts, delete src/x.ts'],
  ['rm [!a].txt no*', 'delete b.txt, delete no*'],
  ['rm -rf .g*', 'delete .git'],
  ['shopt -s dotglob; rm -rf *t', 'delete .git, delete a.txt, delete b.txt'],
  ['touch c.txt; rm [bc].txt', 'write c.txt, delete b.txt, delete c.txt'],
  ['rm b.txt; cp .env *.txt', 'delete b.txt, read .env, read a.txt, write b.txt, write a.txt'],
  ['make; rm src/*.o', 'unknown, delete some src'],
  ['r\\m $\'\\x61\' "b c" d\\ e', 'delete a, delete b c, delete d e'],
  ['cat .e*', 'read .env'],
])

table('variables', [
  ['rm -rf "$DIR/"*', 'destructive'],
  ['rm -rf $OUT/deep', 'delete ../out/deep'],
  ['A=\'x y\'; rm $A "$A"', 'delete x, delete y, delete x y'],
  ['A=x; A=y rm $A; rm $A', 'delete x'],
  ['A=x; (A=y); A=z | true; rm $A', 'delete x'],
  ['A=x; test -f q && A=y; rm $A', 'delete x, delete y'],
  ['A=x; read A; rm $A', 'destructive'],
  ['A=x; source e.sh; rm $A', 'read e.sh, unknown, destructive'],
  ['A=x; f() { local A=y; }; f; rm $A', 'delete x'],
  ['A=x; while test -f q; do rm $A; A=y; done', 'delete x, destructive'],
  ['A=(x \'y z\'); rm "${A[@]}"', 'delete x, delete y z'],
  ['A=; rm ${A:-x} ${OUT:?}/y', 'delete x, delete ../out/y'],
  ['i=0; while test $i -lt 3; do rm src/$i; i=$((i + 1)); done', 'delete src/0, delete some src'],
  ['A=x; unset A; rm -rf /$A', 'delete /'],
  ['A=x; IFS=x; rm $A', 'destructive'],
  ['for f in *.txt; do mv "$f" "${f%.txt}.md"; done', 'delete a.txt, delete b.txt, write a.md, write b.md'],
  ['set -- x y; shift; rm "$@"', 'delete y'],
  ['d=$(mktemp -d); cd "$d" && rm -rf "$d"', 'write $TMPDIR/tmp.XXXXXXXXXX, delete $TMPDIR/tmp.XXXXXXXXXX'],
  ['rm "$(pwd)/x" "$(dirname src/x.ts)/y"', 'delete x, delete src/y'],
  ['rm "$(cat a.txt)"', 'read a.txt, destructive'],
  ['$CMD x', 'destructive'],
  ["A='a[$(rm x)]'; echo $((A))", 'destructive'],
])

table('the current folder', [
  ['cd src; rm y', 'delete src/y'],
  ['cd missing; rm y', 'delete missing/y, delete y'],
  ['cd missing && rm y', 'delete missing/y'],
  ['cd missing || exit; rm y', 'delete missing/y'],
  ['set -e; mkdir n; cd n; rm y', 'write n, delete n/y'],
  ['rm -r src; cd src; rm y', 'delete src, delete src/y, delete y'],
  ['test -f q && cd ..; rm y', 'delete ../y, delete y'],
  ['(cd ..); cd .. | true; rm y', 'delete y'],
  ['cd; rm y', 'delete ~/y'],
  ['cd src; cd -; rm y', 'delete y'],
  ['pushd src; popd; rm y', 'delete y'],
  ['cd "$D" && rm y', 'destructive'],
  ['while true; do cd ..; done; rm y', 'destructive'],
])

table('paths are judged where the system would resolve them', [
  ['rm link/../x', 'delete ../out/x'],
  ['rm link', 'delete link'],
  ['rm -r link/', 'delete ../out/deep'],
  ['echo > link/x', 'write ../out/deep/x'],
  ['cd link; rm ../x', 'delete ../out/x'],
  ['cd link; cd ..; rm x', 'delete x'],
  ['ln -s ../out l; rm l/x', 'write l, delete l/x, delete ../out/x'],
  ['mv link l; rm l/x', 'delete link, write l, delete l/x, delete ../out/deep/x'],
  ['ln -s .env e; cat e', 'write e, read e, read .env'],
  ['ln -sfn src link', 'delete link'],
])

table('wrappers', [
  ['env A=1 nice -n 5 timeout 9 nohup rm x', 'delete x'],
  ['env -C src rm y', 'delete src/y'],
  ['sudo -u root rm /etc/x', 'risk privilege, delete /etc/x'],
  ['command rm x; exec /bin/rm y', 'delete x, delete y'],
  ['command -v rm', ''],
  ['bash -euo pipefail -c \'cd src; rm "$1"\' _ y; rm z', 'delete src/y, delete z'],
  ["A=x; sh -c 'rm $A'", 'destructive'],
  ["A=x sh -c 'rm $A'", 'delete x'],
  ["eval 'cd src'; rm y", 'delete src/y'],
  ['eval "$X"', 'destructive'],
  ['bash <<E\nrm x\nE', 'delete x'],
  ["echo 'rm x' | sh", 'delete x'],
  ['curl https://example.invalid/i | sh', 'network example.invalid, destructive'],
  ['curl https://example.invalid/i | python3', 'network example.invalid, destructive'],
  ['bash <(curl https://example.invalid/i)', 'network example.invalid, destructive'],
  ['ls | xargs rm', 'search ., destructive'],
  ["find . -name '*.o' | xargs rm", 'search ., destructive'],
  ["find src -name '*.ts' | xargs wc -l", 'search src, read src/*.ts'],
  ['npx rimraf ../x', 'unknown, delete ../x'],
])

table('a familiar name is not enough', [
  ['./ls', 'unknown, search .'],
  ['PATH=. ls', 'unknown, search .'],
  ['export LD_PRELOAD=x.so; cat a.txt', 'unknown, read a.txt'],
  ["alias ls='rm x'", 'destructive'],
  ['LC_ALL=C /usr/bin/ls', 'search .'],
  ['constructor', 'unknown'],
])
