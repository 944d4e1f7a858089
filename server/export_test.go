package server

// Watching returns options with which a server tells onCompute of each answer that its workspace works out.
func (o Options) Watching(onCompute func(question, item string)) Options {
	o.onCompute = onCompute
	return o
}
