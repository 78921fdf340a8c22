"""PeopleStoreService: profiles, relationships and events."""

from fact_svc.facts import profile_merge
from fact_svc.forget import deleting
from fact_svc.people import events, profiles, relationships
from fact_svc.rpc.base_servicer import CallServicer
from svc_kit.rpc.server import Context
from tiermem.internal.v1.fact_pb2 import Call
from tiermem.v1 import people_service_pb2 as api


class PeopleServicer(CallServicer):
    async def PutProfile(self, call: Call, _: Context) -> api.PutProfileResponse:
        async with self._writing(call.caller) as writer:
            return api.PutProfileResponse(profile=await profiles.put_profile(writer, call.put_profile))

    async def GetProfile(self, call: Call, _: Context) -> api.GetProfileResponse:
        async with self._reading(call.caller) as db:
            return api.GetProfileResponse(profile=await profiles.get_profile(db, call.get_profile.identity))

    async def ListProfiles(self, call: Call, _: Context) -> api.ListProfilesResponse:
        async with self._reading(call.caller) as db:
            return await profiles.list_profiles(db, call.list_profiles)

    async def MergeProfile(self, call: Call, _: Context) -> api.MergeProfileResponse:
        async with self._writing(call.caller) as writer:
            return api.MergeProfileResponse(profile=await profile_merge.merge_profile(writer, call.merge_profile))

    async def PutRelationship(self, call: Call, _: Context) -> api.PutRelationshipResponse:
        async with self._writing(call.caller) as writer:
            relationship = await relationships.put_relationship(writer, call.put_relationship)
        return api.PutRelationshipResponse(relationship=relationship)

    async def ListRelationships(self, call: Call, _: Context) -> api.ListRelationshipsResponse:
        async with self._reading(call.caller) as db:
            return await relationships.list_relationships(db, call.list_relationships)

    async def ListRelationshipHistory(self, call: Call, _: Context) -> api.ListRelationshipHistoryResponse:
        async with self._reading(call.caller) as db:
            return await relationships.list_history(db, call.list_relationship_history)

    async def DeleteRelationship(self, call: Call, _: Context) -> api.DeleteRelationshipResponse:
        async with self._removing(call.caller, dry_run=call.delete_relationship.dry_run) as writer:
            forgotten = await deleting.remove_named(writer, call.delete_relationship)
        return api.DeleteRelationshipResponse(forgotten=forgotten)

    async def CreateEvent(self, call: Call, _: Context) -> api.CreateEventResponse:
        async with self._writing(call.caller) as writer:
            return api.CreateEventResponse(event=await events.create_event(writer, call.create_event))

    async def ListEvents(self, call: Call, _: Context) -> api.ListEventsResponse:
        async with self._reading(call.caller) as db:
            return await events.list_events(db, call.list_events, self.clock())

    async def DeleteEvent(self, call: Call, _: Context) -> api.DeleteEventResponse:
        async with self._removing(call.caller, dry_run=call.delete_event.dry_run) as writer:
            return api.DeleteEventResponse(forgotten=await deleting.remove_named(writer, call.delete_event))
