package bigiptest

// Behavior chooses among the things that a device may do where versions differ
// or the evidence is silent. The zero value is the likeliest, on TMOS 14.1.
type Behavior struct {
	_ [0]func()

	// OmitEmptyItems leaves "items" out of an empty collection.
	OmitEmptyItems bool
	// OmitNone leaves unset profile fields out, in place of "none" and [].
	OmitNone bool
	// MissingMemberStubs answers a GET of a missing member or virtual profile with 200 and a stub.
	MissingMemberStubs bool
	// MonitorTrailingSpace adds a space after a monitor rule that has no quorum.
	MonitorTrailingSpace bool
	// RefuseMonitorBraces refuses "min 1 of { a b }", the form that reads back.
	RefuseMonitorBraces bool
	// OptionsAsArray returns tmOptions as an array, in place of "{ a b }".
	OptionsAsArray bool
	// MangleHTMLEscapes drops the backslash of \u0026, \u003c and \u003e in a request.
	MangleHTMLEscapes bool
	// SustainChunking makes "sustain" the default of both HTTP chunking fields.
	SustainChunking bool

	// AddBackslashes reads headerInsert and record data back with a backslash
	// before each of { } ? " \, and monitor strings with one before each ?.
	// A real CR or LF in a monitor string reads back as \r or \n.
	AddBackslashes bool
	// RefuseNonASCIIRules refuses an iRule that holds text outside ASCII.
	RefuseNonASCIIRules bool
	// UncheckedRuleNames lets an iRule name a missing pool or data group, and
	// lets one that it names be deleted.
	UncheckedRuleNames bool
	// ServiceNames takes and returns well-known ports by name in a virtual's destination.
	ServiceNames bool

	// RefuseMetadataOptions refuses ?options=metadata add, modify and delete.
	RefuseMetadataOptions bool
	// RefuseUnchangedFixed refuses a create-only field in an update even if it has not changed.
	RefuseUnchangedFixed bool
	// ReplaceNested makes a nested object in a PATCH reset the fields that it leaves out.
	ReplaceNested bool
	// DropUnknown ignores fields that the simulator does not know, in place of keeping them.
	DropUnknown bool
	// PutKeepsRecords keeps a data group's records when a PUT leaves them out.
	PutKeepsRecords bool
	// MonitorsFollowParent passes later changes of a monitor on to its children.
	MonitorsFollowParent bool
	// MissingReferenceIs400 reports a reference to nothing as 400 01070734, in place of 404 01020036.
	MissingReferenceIs400 bool
	// ImportRemovesUpload deletes an upload once a certificate or key is made from it.
	ImportRemovesUpload bool

	// OrderedTransactions checks references after each command, not only at the end.
	OrderedTransactions bool
	// ReplaceInTransaction lets a delete and a create of one name change a create-only field.
	ReplaceInTransaction bool
	// CommitStatusFollowsCause gives a failed commit the status of the inner error, in place of 400.
	CommitStatusFollowsCause bool
	// SlowCommits answers a commit with VALIDATING; a later poll gives COMPLETED or FAILED.
	SlowCommits bool
	// MaxCommands limits the commands of a transaction. Zero is no limit.
	MaxCommands int
}

// Behaviors gives named variants that together cover every possibility.
func Behaviors() map[string]Behavior {
	return map[string]Behavior{
		"likeliest": {},
		"old": {
			OmitEmptyItems: true, OmitNone: true, MissingMemberStubs: true, MonitorTrailingSpace: true,
			RefuseMonitorBraces: true, OptionsAsArray: true, MangleHTMLEscapes: true,
		},
		"strict": {
			RefuseMetadataOptions: true, RefuseUnchangedFixed: true, ReplaceNested: true, DropUnknown: true,
			MissingReferenceIs400: true, OrderedTransactions: true, CommitStatusFollowsCause: true, MaxCommands: 500,
		},
		"lenient": {
			SustainChunking: true, UncheckedRuleNames: true, PutKeepsRecords: true, MonitorsFollowParent: true,
			ImportRemovesUpload: true, ReplaceInTransaction: true, SlowCommits: true,
		},
		"respelling":  {AddBackslashes: true, ServiceNames: true},
		"ascii-rules": {RefuseNonASCIIRules: true},
	}
}
