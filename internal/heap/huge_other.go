//go:build !linux

package heap

// PreferHugePages does nothing, as only Linux takes such advice.
func PreferHugePages(int) {}
