package gcetest

// Behavior chooses among the things that Compute Engine might do where no
// evidence says which. The zero value is the likeliest.
type Behavior struct {
	_ [0]func()
	// LateErrors reports a conflict, a missing reference, an object in use or
	// an exhausted quota inside the operation instead of at once.
	LateErrors bool
	// IgnoreImmutable drops a change to an immutable field instead of refusing it.
	IgnoreImmutable bool
	// LoosePatch lets PATCH change description and tlsEarlyData of a proxy, and
	// description and backendService of a forwarding rule.
	LoosePatch bool
	// OptionalFingerprint lets PATCH of a backend service omit the fingerprint.
	OptionalFingerprint bool
	// NullKeepsLists makes PATCH ignore null for a list, so only [] clears it.
	NullKeepsLists bool
	// LabelsAtInsert keeps the labels of a new address or forwarding rule.
	LabelsAtInsert bool
	// PoolRefusesDuplicate refuses to add a member of a target pool again.
	PoolRefusesDuplicate bool
	// PoolRefusesMissing makes addInstance refuse a VM that does not exist.
	PoolRefusesMissing bool
	// PoolDropsDeleted takes a deleted VM out of its target pools.
	PoolDropsDeleted bool
	// GroupIgnoresNonMember lets removeInstances name a VM outside the group.
	GroupIgnoresNonMember bool
	// GroupAppliesPartly carries out the good part of a batch of group members,
	// and reports the bad part inside the operation.
	GroupAppliesPartly bool
	// EmptyGroupNotFound makes listInstances of an empty group answer 404.
	EmptyGroupNotFound bool
	// GuardGlobalAddress refuses to delete a global address that is in use.
	GuardGlobalAddress bool
	// Respell sorts a firewall's lists and drops their duplicates, turns protocol
	// "6" into "tcp" and port "80-80" into "80", and re-encodes PEM text.
	Respell bool
	// OmitAllPorts leaves out the portRange of a pool's forwarding rule that was
	// given none, instead of filling in "1-65535".
	OmitAllPorts bool
	// FillBackendDefaults fills in maxUtilization 0.8, and gives an INTERNAL
	// backend service an empty failoverPolicy.
	FillBackendDefaults bool
	// ForgetRequestIDs remembers a requestId only while its operation runs.
	ForgetRequestIDs bool
	// RepeatFailedRequests runs a request again when the operation of its
	// requestId failed, instead of returning that operation.
	RepeatFailedRequests bool
	// RefuseChangedRequests refuses a known requestId on a different request,
	// instead of returning the first one's operation.
	RefuseChangedRequests bool
	// UnreachableAsWarning marks a scope missing from an aggregated list with a
	// warning of its own instead of an entry in unreachables.
	UnreachableAsWarning bool
	// DescriptionLimit is the most bytes in a description; 0 means no limit.
	DescriptionLimit int
}

// Behaviors returns named variants that together play every possibility.
func Behaviors() map[string]Behavior {
	return map[string]Behavior{
		"likeliest": {},
		"strict": {
			NullKeepsLists: true, PoolRefusesDuplicate: true, PoolRefusesMissing: true, EmptyGroupNotFound: true,
			GuardGlobalAddress: true, RefuseChangedRequests: true, DescriptionLimit: 2048,
		},
		"lenient": {
			IgnoreImmutable: true, LoosePatch: true, OptionalFingerprint: true, LabelsAtInsert: true,
			GroupIgnoresNonMember: true, RepeatFailedRequests: true, OmitAllPorts: true,
		},
		"awkward": {
			LateErrors: true, PoolDropsDeleted: true, GroupAppliesPartly: true, Respell: true,
			FillBackendDefaults: true, ForgetRequestIDs: true, UnreachableAsWarning: true,
		},
	}
}
