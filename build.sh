#!/bin/sh
# Builds and runs the development tool in cmd/dev. Try ./build.sh help.
set -eu

for tool in go node; do
	command -v "$tool" >/dev/null || {
		echo "error: $tool is not on PATH. Throne needs Go 1.26 and Node.js 20, and installs the rest itself." >&2
		exit 1
	}
done

# Paths in arguments stay relative to where the command was typed.
export THRONE_CALLER_DIR="$PWD"
cd "$(dirname "$0")"

program=cmd/dev
if [ "${1:-}" = generate ]; then
	program=cmd/dev/generate # builds even when the generated code does not
	shift
fi
binary=.cache/bin/$(basename "$program")
[ -e "$binary" ] || echo "• Building $program (the first run also downloads Go modules)" >&2
go build -o "$binary" "./$program"
exec "$binary" "$@"
