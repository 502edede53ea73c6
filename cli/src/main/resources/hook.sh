#!/bin/sh
# Nodgate's hook for coding agents. It holds no policy: it sends the host's JSON to the gate, with what only this
# machine knows, and prints the gate's answer. Without one, it denies.
#
# Usage: hook.sh HOST gate|note [ENV_FILE]
set -u
host=$1
mode=$2
files=${0%/*}

# These add up to less than the 660 seconds that the host is told to allow.
request_seconds=15
delayed_seconds=75
outage_seconds=60
wait_seconds=10
hold_seconds=${NODGATE_HOOK_HOLD_SECONDS:-600}
case $hold_seconds in [1-9] | [1-9][0-9] | [1-5][0-9][0-9]) ;; *) hold_seconds=600 ;; esac
[ "$mode" = gate ] || request_seconds=2

newline='
'
action='' looked='' patient='' waiter=''

# Every host blocks on status 2 with a reason. A note has nothing to block, so it only warns.
give_up() {
  [ -z "$waiter" ] || kill "$waiter" 2>/dev/null
  [ -z "$action" ] || withdraw
  if [ "$mode" = gate ]; then
    printf 'Nodgate: %s The call must not run.\n' "$1" >&2
    exit 2
  fi
  printf 'Nodgate: %s\n' "$1" >&2
  exit 1
}

read_credentials() {
  url='' token=''
  [ -r "$1" ] || return 0
  while IFS='=' read -r key value || [ -n "$key" ]; do
    value=${value%%[![:graph:]]*}
    case $key in
      *NODGATE_URL) url=$value ;;
      *NODGATE_TOKEN) token=$value ;;
    esac
  done <"$1"
}

# Sets $root to the nearest directory at or above $1 that has a .git, without git, which may refuse another user's.
find_root() {
  root=$1
  while [ -n "$root" ] && [ ! -e "$root/.git" ]; do
    case $root in */*) root=${root%/*} ;; *) root= ;; esac
  done
}

# The gate guards these too: the repository's other worktrees, the one around it, and any just below a plain directory.
find_neighbours() {
  find_root "${worktree%/*}"
  neighbours=$root/
  if [ -z "$worktree" ]; then
    for marker in "$cwd"/*/.git; do [ ! -e "$marker" ] || neighbours=$neighbours${marker%.git}; done
  elif [ -n "$common" ]; then
    neighbours=$neighbours${common%/*}/
    for marker in "$common"/worktrees/*/gitdir; do
      [ ! -r "$marker" ] || { read -r marker <"$marker" && neighbours=$neighbours${marker%.git}; }
    done
  fi
  case $neighbours in *[[:cntrl:]]*) neighbours= ;; esac
  [ ${#neighbours} -lt 8000 ] || neighbours=
}

# Finds the worktree and branch of $directory, which need not exist yet.
locate() {
  cwd='' worktree='' branch='' common='' neighbours=''
  existing=$directory
  while [ ! -d "${existing:-/}" ] && [ "$existing" != "${existing%/*}" ]; do existing=${existing%/*}; done
  cd -P -- "${existing:-/}" 2>/dev/null || return 0
  cwd=${PWD%/}${directory#"$existing"}
  find_root "$PWD"
  worktree=$root
  if [ -n "$worktree" ]; then
    if found=$(git rev-parse --path-format=absolute --git-common-dir --symbolic-full-name HEAD 2>/dev/null); then
      branch=${found##*"$newline"}
    else
      # There may be no commit yet.
      branch=$(git symbolic-ref -q HEAD 2>/dev/null)
    fi
    common=${found%"$newline"*} branch=${branch#refs/heads/}
  fi
  find_neighbours
  # The project's walls hold even when the agent has moved to another repository.
  find_root "$started"
  project=${root:-$started}
}

# Headers go through a descriptor, which keeps the token out of the list of processes.
request() {
  seconds=$1 path=$2
  shift 2
  curl -q -s --noproxy "localhost,127.0.0.1,::1,${no_proxy:-${NO_PROXY:-}}" --max-time "$seconds" \
    -H @/dev/fd/3 "$@" --url "${url%/}/v1/$path" 3<<EOF
Authorization: Bearer $token
Content-Type: application/json
Expect:
Nodgate-Script: 1
Nodgate-Agent: ${NODGATE_AGENT:-}
Nodgate-User: $user
Nodgate-Machine: $machine
Nodgate-Session: ${NODGATE_SESSION:-}
Nodgate-Cursor: ${CURSOR_VERSION:+yes}
Nodgate-Home: ${HOME:-}
Nodgate-Files: $files
Nodgate-Directory: $directory
Nodgate-Cwd: $cwd
Nodgate-Worktree: $worktree
Nodgate-Project: $project
Nodgate-Neighbours: $neighbours
Nodgate-Branch: $branch
Nodgate-Looked: $looked
Nodgate-Patient: $patient
Nodgate-Action: $action
EOF
}

withdraw() {
  request 3 "actions/$action" -X DELETE -o /dev/null
}

# Sets $status, $verb and $text. The facts are found afresh each time, so an approval is void if the branch has changed.
send() {
  locate
  case ${NODGATE_AGENT:-}${NODGATE_SESSION:-}${HOME:-}$user$token$directory$cwd$worktree$project in
    *[[:cntrl:]]*) give_up "A directory, a name or the token holds a control character." ;;
  esac
  reply=$(printf %s "$input" | request "$1" "hooks/$host" --data-binary @- -w '\n%{http_code}') || reply=000
  status=${reply##*"$newline"}
  reply=${reply%"$newline"*}
  verb=${reply%%"$newline"*}
  text=${reply#*"$newline"}
  [ "$status" = 200 ] && [ "$verb" != "$reply" ] || verb=
}

# In the background, so that a signal is handled at once, and so that something is left to withdraw after a kill.
pause() {
  {
    request $((wait_seconds + 5)) "actions/$action?wait=$1" -f -o /dev/null || sleep 1
    kill -0 $$ || withdraw
  } >/dev/null 2>&1 &
  waiter=$!
  wait "$waiter"
  waiter=
  kill -0 "$PPID" 2>/dev/null || give_up "The agent has gone."
}

await_decision() {
  action=$text
  case $action in '' | *[!0-9a-f-]*) action='' && give_up "What answered at $url is not a gate." ;; esac
  heard=$(date +%s)
  now=$heard
  while [ "$verb" != "nodgate answer" ]; do
    left=$((deadline - now))
    [ "$left" -gt 0 ] || give_up "Nobody approved this within $hold_seconds seconds."
    [ $((now - heard)) -lt "$outage_seconds" ] || give_up "The gate at $url went away while this was waiting."
    pause $((left < wait_seconds ? left : wait_seconds))
    send "$request_seconds"
    now=$(date +%s)
    [ -z "$verb" ] || heard=$now
    [ "$status" != 401 ] || give_up "The gate at $url no longer accepts the hook's token."
  done
}

trap 'give_up "The hook was stopped."' HUP INT TERM
input=$(cat)
command -v curl >/dev/null || give_up "The hook needs curl."

# An administrator's file beside the script comes before anything that a user can set.
if [ -e "$files/agent.env" ]; then
  read_credentials "$files/agent.env"
elif [ -n "${NODGATE_URL:-}" ]; then
  url=$NODGATE_URL token=${NODGATE_TOKEN:-}
else
  read_credentials "${3:-}"
  token=${NODGATE_TOKEN:-$token}
fi
[ -n "$url" ] || give_up "The hook has no gate: NODGATE_URL is not set. Has \"nodgate up\" been run?"
[ -n "$token" ] || give_up "The hook has no token: NODGATE_TOKEN is not set."

user=${USER:-$(id -un)}
{ read -r machine </proc/sys/kernel/hostname; } 2>/dev/null || machine=$(uname -n)
started=${NODGATE_WORKTREE:-${CURSOR_PROJECT_DIR:-${GEMINI_PROJECT_DIR:-${CLAUDE_PROJECT_DIR:-$PWD}}}}
directory=$PWD
if cd -P -- "$started" 2>/dev/null; then started=$PWD; fi
project=$started
# A guess that saves a round trip. The gate reads the JSON properly, and says "look" if this is wrong.
if [ ${#input} -lt 2000 ]; then
  guess=${input#*\"cwd\":} && guess=${guess# } && guess=${guess#\"} && guess=${guess%%\"*}
  case $guess in /*) directory=$guess ;; esac
fi

send "$request_seconds"
if [ "$verb" = "nodgate look" ]; then
  directory=$text looked=yes
  send "$request_seconds"
fi
case $verb in "nodgate slow" | "nodgate wait") deadline=$(($(date +%s) + hold_seconds)) ;; esac
if [ "$verb" = "nodgate slow" ]; then
  patient=yes
  send "$delayed_seconds"
fi
[ "$verb" != "nodgate wait" ] || await_decision

case $verb:$status in
  "nodgate answer:200") ;;
  *:000) give_up "The gate at $url cannot be reached, or did not answer in time." ;;
  *:401) give_up "The gate at $url does not accept the hook's token." ;;
  *) give_up "What answered at $url gave no verdict (HTTP $status)." ;;
esac
if [ "$mode" = gate ]; then
  printf %s "$text"
else
  case $host in gemini | cursor) printf '{}' ;; esac
fi
exit 0
