# Usage: zsh -f complete.zsh FOLDER LINE...
# Prints what Tab offers at the end of each line. Zsh completes only on a terminal.

# Notes each match, and says when a completion is over.
cat >setup.zsh <<'END'
fpath=($1 $fpath)
autoload compinit && compinit -u -D
compadd() {
  local -a found
  if ((!${@[(I)-[ADO]]})); then
    builtin compadd -O found "$@"
    print -rn -- " $found" >>.offers
  fi
  builtin compadd "$@"
}
finish() { compstate[list]= compstate[insert]=; print >>.offers; print OVER$((1 + 1)); }
begin() { comppostfuncs=(finish); _main_complete; }
zle -C begin complete-word begin
bindkey -e '^I' begin
END

zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "source ./setup.zsh ${(q)1}; print READY\$((1 + 1))"
zpty -r shell output '*READY2*'
for line in ${@[2,-1]}; do
  zpty -w -n shell $'\C-u'$line$'\t'
  zpty -r shell output '*OVER2*'
done
zpty -d shell
cat .offers
