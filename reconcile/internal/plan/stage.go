package plan

// Stage is one step in the exchange of a pool's members.
type Stage struct{}

func (s *Stage) String() string { return "" }
