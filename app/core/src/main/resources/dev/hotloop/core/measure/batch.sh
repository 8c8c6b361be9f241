#!/bin/sh
# One task of a batch: it times its share of the programs between runs of the baseline, on this node's own copy
# of the inputs.
#
#   batch.sh BATCH ROUND
#
# BATCH/ROUND/TASK lists the programs; 0 is the baseline. Each start of a task makes a folder in BATCH/results.
# Its file `runs` gets "NUMBER PROGRAM" and the runner's report for every finished run, and the folder NUMBER
# holds that run's output unless it is the same as run 0's.
# shellcheck disable=SC2154,SC2317,SC2329 # workload.sh sets the variables, and calls the functions
batch=$1
out=$(mktemp -d "$batch/results/$2-$SLURM_ARRAY_TASK_ID-XXXXXX") || exit
exec >"$out/log" 2>&1
programs=$(cat "$batch/$2/$SLURM_ARRAY_TASK_ID") || exit
# shellcheck source=/dev/null
. "$batch/workload.sh"

work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT
trap 'exit 143' TERM
cp -RL "$batch/root" "$batch/before" "$batch/runner" "$work" || exit
for program in 0 $programs; do
  cp -R "$batch/programs/$program" "$work/$program" || exit
done
touch -t 197101010000 "$work/old"
# The runner stops when its input ends, and this one never does.
mkfifo "$work/open" && exec 3<>"$work/open" || exit
mkdir -p "$work/root$directory" && cd "$work/root$directory" || exit

restore() {
  rm -f "$work/root$2"
  [ ! -f "$work/before/$1" ] || { cp "$work/before/$1" "$work/root$2" && touch -r "$work/old" "$work/root$2"; }
}

collect() {
  [ -z "$(find "$work/root$2" -type f -newer "$work/old" 2>/dev/null)" ] || cp "$work/root$2" "$work/run/file-$1"
}

number=0 failed=' '
run() {
  mkdir "$work/run" && each_checked restore || exit
  report=$(start "$work/runner" "$2" "$most_bytes" "$(input)" "$work/run/stdout" "$work/run/stderr" \
    "$work/$1/$name" "./$name" <&3) || exit
  each_checked collect
  ending=${report% * *}
  if [ "$ending" != "${usual:=$ending}" ]; then
    # If Slurm is ending the job, that is no fault of the program's, and the trap comes first.
    sleep 1
    failed="$failed$1 "
  fi
  [ "${ending% *}" != stopped ] || exit
  if [ "$number" = 0 ] || ! diff -r "$work/expected" "$work/run" >/dev/null; then
    cp -R "$work/run" "$out/$number" || exit
  fi
  if [ "$number" = 0 ]; then mv "$work/run" "$work/expected"; else rm -rf "$work/run"; fi
  echo "$number $1 $report" >>"$out/runs" || exit
  number=$((number + 1))
}

run 0 "$timeout"
[ "${usual% *}" = exited ] || exit 0
nanoseconds=${report% *}
limit=$((${nanoseconds##* } * limit_percent / 100 + margin_nanoseconds))e-9
trials=0
for _ in $(seq "$passes"); do
  for program in $programs; do
    case $failed in *" $program "*) continue ;; esac
    [ $((trials % 3)) != 0 ] || run 0 "$timeout"
    trials=$((trials + 1))
    run "$program" "$limit"
  done
done
run 0 "$timeout"
