package gcetest

import (
	"time"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/transport"
)

// Config points a client at the simulator. Its retries and polls take no time.
func (s *Server) Config() gce.Config {
	return gce.Config{
		Project:     s.Project,
		URL:         s.URL,
		AccessToken: s.AccessToken,
		Transport:   transport.Options{Retry: transport.Retry{FirstDelay: time.Microsecond, MaxDelay: time.Microsecond}},
	}
}
