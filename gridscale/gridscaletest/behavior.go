package gridscaletest

import "net/http"

// Refusal is how the API turns down a write that the state of an object rules
// out: deleting what runs or is in use, resizing a running server, lowering a
// storage's type, attaching twice.
type Refusal int

// The ways to refuse.
const (
	RefuseWith409 Refusal = iota
	RefuseWith400
	RefuseWith424
	// RefuseLater accepts the write; its request then ends as "failed".
	RefuseLater
)

// ExtraKeys is what the API does with keys that a call's schema lacks.
type ExtraKeys int

// The ways to treat extra keys.
const (
	// KeepUnknownKeys stores unknown keys and ignores immutable ones.
	KeepUnknownKeys ExtraKeys = iota
	// RefuseExtraKeys answers 400 to an unknown key or a changed immutable one.
	RefuseExtraKeys
	// ApplyListenAddresses is KeepUnknownKeys, except that a PATCH does change
	// the addresses of a load balancer.
	ApplyListenAddresses
)

// Behavior has a field for each thing that the vendor's documents leave open.
// The zero value is the likeliest.
type Behavior struct {
	_ [0]func()
	// Refusal is the answer to a write that an object's state rules out.
	Refusal Refusal
	// ExtraKeys is the treatment of unknown and immutable keys.
	ExtraKeys ExtraKeys

	// Pending is the first value of [Server.SetPending].
	Pending int
	// PendingPollStatus and FailedPollStatus are the HTTP statuses of a poll
	// that reports those states; 200 when zero.
	PendingPollStatus, FailedPollStatus int
	// ShutdownDelay is for how many requests a guest still runs after its
	// shutdown request is done.
	ShutdownDelay int
	// DeleteDelay is for how many requests a storage is still listed, as
	// "to-be-deleted", after its delete request is done.
	DeleteDelay int
	// FailedCreateRemains leaves the object of a failed create behind, with
	// the status "failed".
	FailedCreateRemains bool

	// UniqueNames refuses a second object of one name, except of IPs, SSH keys
	// and templates, which are known to share names, and a storage's children.
	UniqueNames bool
	// StrictLabels accepts only labels like the vendor's own: up to 41 of
	// "#", "-", digits and lower-case letters.
	StrictLabels bool
	// RefuseUnchanged answers 422 to a PATCH that changes nothing, and not
	// only to an empty one.
	RefuseUnchanged bool
	// IgnoreNull makes null leave firewall, firewall_template_uuid,
	// reverse_dns, user_data and availability_zone as they are. An empty value
	// clears them either way.
	IgnoreNull bool

	// SnapshotsGoWithStorage deletes a storage's snapshots with it; otherwise
	// they block the delete.
	SnapshotsGoWithStorage bool
	// SchedulesBlockDelete refuses to delete a storage that has a schedule;
	// otherwise the schedule goes with it.
	SchedulesBlockDelete bool
	// SnapshotsGoWithSchedule deletes the snapshots that a schedule took with it.
	SnapshotsGoWithSchedule bool
	// ExclusiveStorages refuses to attach a storage to a second server.
	ExclusiveStorages bool
	// ConflictWhenDetached answers 409, not 404, to detaching what is not attached.
	ConflictWhenDetached bool
	// RefuseSecondBootDevice refuses a second boot device of one class;
	// otherwise the first loses its flag.
	RefuseSecondBootDevice bool

	// LiveChanges lets a running server change its IPs, hardware profile,
	// auto_recovery and user_data, and lose its boot disk.
	LiveChanges bool
	// ColdDetach, ColdShrink and ColdZoneChange need the server off to detach
	// any storage, to shrink one, and to change availability_zone.
	ColdDetach, ColdShrink, ColdZoneChange bool
	// LocalDisksPersist keeps a local storage's data when its server stops.
	LocalDisksPersist bool

	// ListCap cuts an unpaged list to this many objects, and adds _meta and _links.
	ListCap int
	// EmptyList is the JSON of a list without objects; "{}" when empty.
	EmptyList string
	// Respell rewrites replies: labels are sorted, addresses in firewall
	// rules gain a prefix length, single ports become numbers, and absent rule
	// lists and keys are filled in.
	Respell bool
	// ShowDHCPDefaults reports an unset dhcp_gateway or dhcp_dns as the first
	// address of the range instead of null.
	ShowDHCPDefaults bool
	// ForgetTemplates reports last_used_template as null once that template is gone.
	ForgetTemplates bool
	// ServerUUIDOnly leaves object_uuid out of the reply to a server's creation.
	ServerUUIDOnly bool
	// WrappedErrors spells an error's description as a Python dictionary.
	WrappedErrors bool
}

// Behaviors returns named variants that together cover every possibility.
func Behaviors() map[string]Behavior {
	return map[string]Behavior{
		"likeliest": {},
		"slow": {
			Refusal: RefuseLater, Pending: 2, PendingPollStatus: http.StatusAccepted,
			ShutdownDelay: 2, DeleteDelay: 3, FailedCreateRemains: true,
		},
		"strict": {
			Refusal: RefuseWith400, ExtraKeys: RefuseExtraKeys, RefuseUnchanged: true, WrappedErrors: true,
			SchedulesBlockDelete: true, ExclusiveStorages: true, RefuseSecondBootDevice: true,
			ColdDetach: true, ColdShrink: true, ColdZoneChange: true, ConflictWhenDetached: true,
		},
		"lenient": {
			ExtraKeys: ApplyListenAddresses, SnapshotsGoWithStorage: true, SnapshotsGoWithSchedule: true,
			LiveChanges: true, LocalDisksPersist: true, EmptyList: "null",
		},
		"respelling": {
			Refusal: RefuseWith424, FailedPollStatus: http.StatusBadRequest, ListCap: 100, EmptyList: "[]",
			Respell: true, ShowDHCPDefaults: true, ForgetTemplates: true, ServerUUIDOnly: true,
		},
		"narrow": {UniqueNames: true, StrictLabels: true, IgnoreNull: true},
	}
}
