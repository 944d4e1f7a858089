package interp_test

import (
	_ "embed"
	"testing"
)

//go:embed testdata/jobs.tally
var jobsText string

// jobs names the functions of jobsText, with the values that rustc gives them.
var jobs = []struct{ name, want string }{
	{"while_loop", "333333666666"},
	{"for_range", "333333666666"},
	{"for_reversed", "333333666666"},
	{"adapters", "333333666666"},
	{"indexed", "1498500000"},
	{"enumerated", "1498500000"},
	{"closures", "13877399563768138207"},
	{"calls", "317811"},
	{"vectors", "125001000000"},
	{"sorting", "32772"},
	{"enums", "-900"},
	{"boxes", "262144"},
	{"floats", "3141594"},
	{"wide", "186028176917437675872009100534203696812"},
	{"tiny", "7"},
	{"signed_wide", "3541767778602509605804179456"},
	{"bit_counts", "53933516"},
	{"rounding", "184002030021"},
	{"saturating", "382788"},
	{"pointers", "103"},
	{"text", "400000"},
	{"small_arrays", "150994945"},
	{"table", "364"},
	{"zipped", "83083999500"},
	{"stepped", "1000001000000"},
}

func TestJobsAgreeWithRust(t *testing.T) {
	withHost(t, jobsText, func(h *host) {
		for _, job := range jobs {
			if got := h.value(t, job.name).Debug(0); got != job.want {
				t.Errorf("%s() = %s, want %s", job.name, got, job.want)
			}
		}
	})
}

// BenchmarkJobs times compiling and running. Most jobs take a million turns, so a millisecond is a nanosecond a turn.
func BenchmarkJobs(b *testing.B) {
	for _, job := range jobs {
		b.Run(job.name, func(b *testing.B) {
			withHost(b, jobsText, func(h *host) {
				h.value(b, job.name)
				b.ReportAllocs()
				for b.Loop() {
					h.value(b, job.name)
				}
			})
		})
	}
}
