package netscalertest

// Behavior settles questions that the vendor's documents and the recorded
// replies leave open. The zero value is the likeliest answer to each.
type Behavior struct {
	_ [0]func()

	// CaseSensitiveNames makes "Web" and "web" two objects.
	CaseSensitiveNames bool
	// SpecificCodes reports a missing object by its kind's own code (351, 2171,
	// 538 and so on) in place of 258.
	SpecificCodes bool
	// UnbindNotFound reports the removal of an absent binding as 258 in place of
	// the binding's own code.
	UnbindNotFound bool
	// CatchAllStatus gives HTTP 599 to every error whose status was never recorded.
	CatchAllStatus bool
	// EmptyReplies leaves the body out of every successful write, not only of a 201.
	EmptyReplies bool

	// RefuseCascades refuses to delete a server that has services, a service or
	// group that is bound (1325), and a backup vserver. Otherwise the delete
	// succeeds and takes the services, bindings or reference with it.
	RefuseCascades bool
	// AddressMovesService makes a new ipaddress point a service at another server.
	// Otherwise it changes the address of the server, for all that use it.
	AddressMovesService bool
	// RefuseSecondCertificate refuses a second plain certificate on a vserver with
	// 273. Otherwise it replaces the first, with warning 1546.
	RefuseSecondCertificate bool
	// RefuseSecondDefault refuses a second default lbvserver on a csvserver with
	// 273. Otherwise it replaces the first.
	RefuseSecondDefault bool
	// RefuseRebind refuses to bind a bound policy, with 273. Otherwise a new
	// priority moves it.
	RefuseRebind bool
	// FailedRebindUnbinds leaves a policy unbound (3117) when the priority that it
	// should move to is taken. Otherwise it stays where it was (3041).
	FailedRebindUnbinds bool
	// OverwriteMapKeys lets a string map's key be bound again, in place of 273.
	OverwriteMapKeys bool
	// IgnoreOverride refuses to overwrite a file even with override=yes.
	IgnoreOverride bool

	// EmptyTextClears makes "" reset a field, and RefuseEmptyText makes it an
	// error. Otherwise it is ignored.
	EmptyTextClears, RefuseEmptyText bool
	// DropTimeoutOnCreate loses the timeout of every new lbvserver. Otherwise only
	// one without persistence loses it.
	DropTimeoutOnCreate bool
	// VerbatimIPv6 returns IPv6 addresses as they were sent, not in shortest form.
	VerbatimIPv6 bool
	// FoldMilliseconds returns whole seconds that were sent as MSEC in larger units.
	FoldMilliseconds bool
	// MergeResponseCodes returns a monitor's codes sorted and joined into ranges.
	MergeResponseCodes bool
	// EchoOCSPCheck adds ocspcheck "Optional" to SNI bindings.
	EchoOCSPCheck bool
	// DrainingState is the svrstate of the first read after a graceful or delayed
	// disable: "GOING OUT OF SERVICE" when empty.
	DrainingState string

	// StandbyRefusesWrites makes 1028 an error on a secondary. Otherwise the write
	// succeeds and 1028 is a warning.
	StandbyRefusesWrites bool
	// HeaderAuthNeedsLogin refuses header authentication while no login is free.
	HeaderAuthNeedsLogin bool
	// FixedLoginLifetime counts a login's timeout from its start, not its last use.
	FixedLoginLifetime bool
	// BulkContinues makes "continue", not "exit", the default of X-NITRO-ONERROR.
	BulkContinues bool
	// IgnoreFilter answers as if a GET had no filter. FilterMatchesNothing answers with no rows.
	IgnoreFilter, FilterMatchesNothing bool
	// PagesFromZero numbers the first page 0, not 1.
	PagesFromZero bool
	// RefusePagePastEnd answers a page past the last with an error, not with no rows.
	RefusePagePastEnd bool
}

// Behaviors returns named variants that together cover every possibility.
func Behaviors() map[string]Behavior {
	return map[string]Behavior{
		"likeliest": {},
		"strict": {
			CaseSensitiveNames: true, SpecificCodes: true, CatchAllStatus: true, RefuseCascades: true,
			RefuseSecondCertificate: true, RefuseSecondDefault: true, RefuseRebind: true, IgnoreOverride: true,
			RefuseEmptyText: true, StandbyRefusesWrites: true, HeaderAuthNeedsLogin: true,
			FixedLoginLifetime: true, RefusePagePastEnd: true,
		},
		"quirky": {
			UnbindNotFound: true, EmptyReplies: true, AddressMovesService: true, FailedRebindUnbinds: true,
			OverwriteMapKeys: true, EmptyTextClears: true, DropTimeoutOnCreate: true, VerbatimIPv6: true,
			FoldMilliseconds: true, MergeResponseCodes: true, EchoOCSPCheck: true,
			DrainingState: "DOWN WHEN GOING OUT OF SERVICE", BulkContinues: true, IgnoreFilter: true, PagesFromZero: true,
		},
	}
}
