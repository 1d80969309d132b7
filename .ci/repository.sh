# A Maven repository of its own, in the current folder, for scripts that install Residua. They set $root and $work.

# Links to everything in the user's repository except dev.residua, so that nothing is downloaded twice.
link_repository() {
  local cache entry
  cache=$(mvn -B -X -N -f "$root/pom.xml" validate | sed -n 's/.*Using local repository at //p')
  [[ -d $cache ]] || fail "cannot find Maven's local repository"
  mkdir -p repository/dev
  for entry in "$cache"/* "$cache"/dev/*; do
    [[ ! -e $entry || $entry == "$cache"/dev || $entry == "$cache"/dev/residua ]] ||
      ln -s "$entry" "repository/${entry#"$cache"/}"
  done
}

maven() { (cd "$1" && mvn -B -q "-Dmaven.repo.local=$work/repository" "${@:2}"); }

# Without the leftovers of earlier builds, which a build here must neither use nor disturb.
copy_sources() {
  mkdir "$2"
  tar -C "$1" --exclude=target --exclude=.git -cf - . | tar -C "$2" -xf -
}
