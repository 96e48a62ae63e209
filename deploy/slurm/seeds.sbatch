#!/bin/bash
# One run for each seed of the array, in RUN/seed-N.
#
#   sbatch seeds.sbatch DATA RUN [flags of percept-ga train]
#
# PERCEPT_GA names the program, if it is not percept-ga on the PATH.
# PERCEPT_GA_PMI is pmix for Open MPI, the default, or pmi2 for MPICH.
#SBATCH --job-name=percept-ga
#SBATCH --array=1-5
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=4
#SBATCH --time=01:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -u
data=${1:?give DATA and RUN} run=${2:?give DATA and RUN}/seed-$SLURM_ARRAY_TASK_ID
shift 2
[[ $run != -* ]] || { echo "give DATA and RUN before the flags" >&2; exit 2; }
generations() { find "$run" -name history.jsonl -not -path '*/old-*' -exec cat {} + 2> /dev/null | cksum; }
before=$(generations)

# SLURM warns only this shell. The step passes the warning on, and writes a checkpoint.
warned=false
trap 'warned=true; kill -USR1 "$!"' USR1
# A job that comes back goes on with its run, even if it began with --restart.
flags=()
for flag in "$@"; do
	[[ $flag != --seed && $flag != --seed=* ]] || { echo "the array gives the seeds; use sbatch --array in place of --seed" >&2; exit 2; }
	[[ $flag == --restart && ${SLURM_RESTART_COUNT:-0} -gt 0 ]] || flags+=("$flag")
done
srun --mpi="${PERCEPT_GA_PMI:-pmix}" --kill-on-bad-exit=1 --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
	"${PERCEPT_GA:-percept-ga}" train "$data" --out "$run" ${flags[@]+"${flags[@]}"} --seed "$SLURM_ARRAY_TASK_ID" &
# A trap cuts a wait short.
while kill -0 "$!" 2> /dev/null; do wait "$!"; done
wait "$!"
status=$?
if $warned && [ "$status" -ne 0 ] && [ "$(generations)" = "$before" ] && [ "${SLURM_RESTART_COUNT:-0}" -gt 0 ]; then
	echo "not one generation fits in the time limit; submit again with a longer --time" >&2
elif $warned && [ "$status" -ne 0 ]; then
	scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
