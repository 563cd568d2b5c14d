# Sourced by run and long: installs the programs, lists the modules, and defines
# check and finish. One failure does not stop the rest; finish lists them.
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD

packages=(
	golangci-lint=2.12.2
	opentofu=1.11.5
	terraform-provider-google=7.33.0
	kubernetes-server=1.34.3
	etcd=3.4.16
)
tools=$root/.tools/conda

install_tools() {
	local stamp=$tools/.installed
	if [[ -f $stamp && $(<"$stamp") == "${packages[*]}" ]]; then
		return
	fi
	if ! command -v micromamba >/dev/null; then
		echo "$0: micromamba is not on PATH. It is needed to install from conda-forge: ${packages[*]}" >&2
		exit 1
	fi
	echo "==> installing ${packages[*]}"
	rm -rf "$tools"
	micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge "${packages[@]}"
	echo "${packages[*]}" >"$stamp"
}

# Lists the project's files, committed or not, each ended by a NUL.
files() {
	local file
	git ls-files -z --cached --others --exclude-standard -- "$@" | sort -zu | while IFS= read -r -d '' file; do
		if [[ -f $file ]]; then printf '%s\0' "$file"; fi
	done
}

failed=()

# check DIRECTORY COMMAND...
check() {
	local directory=$1 began=$SECONDS
	shift
	echo "==> $directory: $*"
	(cd "$directory" && "$@") || failed+=("$directory: $*")
	echo "    $((SECONDS - began))s"
}

git rev-parse --is-inside-work-tree >/dev/null
install_tools
export PATH=$tools/bin:$PATH
export TRUEUP_REQUIRE_PROGRAMS=1 # a test that needs one of these programs fails rather than skips
# The linter's cache holds paths, so another checkout's entries bring back findings that are silenced here.
export GOLANGCI_LINT_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/trueup-lint$root
export GOGC=300 # the compiler, the linter and the tests trade memory for time
export CHECKPOINT_DISABLE=1      # no version checks over the network
if [[ -d ../shared ]]; then
	TRUEUP_VENDOR_DATA=$(cd ../shared && pwd) # holds vendors/ and recordings/
	export TRUEUP_VENDOR_DATA
fi

modules=(.)
while IFS= read -r -d '' file; do
	modules+=("$(dirname "$file")")
done < <(files '*/go.mod' ':!:**/testdata/**')

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The tests of gce append their requests to this file, and peers holds them
# against Google's discovery document. Without it, peers runs those tests again.
gce_requests=TRUEUP_GCE_REQUESTS=$scratch/gce-requests.jsonl

finish() {
	echo "Took ${SECONDS}s."
	if ((${#failed[@]})); then
		printf 'FAILED %s\n' "${failed[@]}" >&2
		exit 1
	fi
	echo "All checks passed."
}
