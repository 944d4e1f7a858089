package ide

import "tally/lang/workspace"

// Format returns minimal edits; none for a file with syntax errors.
func Format(s *workspace.Snapshot, path string) []Edit { return nil }
