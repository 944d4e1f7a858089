package server

import (
	"context"
	"time"

	"go.lsp.dev/protocol"
)

// refreshClient tells the client to ask again for hints and colours, which it does by itself only for a file that is
// edited. That is costly for it, so a run of changes gets one refresh.
func (s *server) refreshClient() {
	const pause = 200 * time.Millisecond
	supported := s.state.view().client.Workspace
	for {
		select {
		case <-s.working.Done():
			return
		case <-s.state.refresh:
		}
		if sleep(s.working, pause) && len(s.state.refresh) == 0 {
			if supported.InlayHint.RefreshSupport {
				s.conn.call(protocol.MethodWorkspaceInlayHintRefresh, nil, nil)
			}
			if supported.SemanticTokens.RefreshSupport {
				s.conn.call(protocol.MethodWorkspaceSemanticTokensRefresh, nil, nil)
			}
		}
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}
