package constexpr

// ForgetAnswers empties the caches of answers, so that a benchmark measures the prover.
func ForgetAnswers() {
	clear(verdicts[:])
	clear(groupVerdicts[:])
	clear(solutions[:])
}
