"""The front door: all that the terminal, the page, the bot and the Python API may import.

`Campaigns` opens a `Session`, which is one person at one campaign. `StandaloneTable` rolls without a campaign.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from elsewhen.campaign.records import Campaign, Entry, Prompt
from elsewhen.campaign.roster import Player, Role
from elsewhen.chance.live import Live, Script, Waiting
from elsewhen.chance.odds import giving_way
from elsewhen.documents import Look, Problem
from elsewhen.engine import (
    Action,
    Budget,
    Button,
    Character,
    Fact,
    Findings,
    Flag,
    Form,
    Meter,
    Odds,
    Option,
    Panel,
    Picture,
    Roll,
    Rulings,
    Step,
)
from elsewhen.engine.forms import Parameter
from elsewhen.engine.game import AnyGame, Section, find_game, game_names
from elsewhen.engine.play import AnyPlay
from elsewhen.notation import Expression, RolledExpression, parse
from elsewhen.refusal import (
    DoFirst,
    Forbidden,
    Give,
    Hint,
    LeaveOut,
    Refusal,
    TooCostly,
    Unavailable,
    Wording,
    find,
    fold,
    listing,
    printable,
    quote,
    unknown,
)
from elsewhen.report import SUIT_SIGNS, Cards, Dice, FollowUp, Line, Part, Prospect, Speech, Tone, Verdict, percent
from elsewhen.report import text as report_text
from elsewhen.table.actions import find_action
from elsewhen.table.actions.characters import distinct
from elsewhen.table.log.entries import is_roll, may_retract
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.stage import carried_by, carried_panel, stage_of, stage_panels
from elsewhen.table.turns.words import read_words
from elsewhen.table.viewer import THE_GM, Viewer

if TYPE_CHECKING:
    from elsewhen.campaign.db.channels import Binding
    from elsewhen.campaign.db.database import before_commits
    from elsewhen.campaign.db.keys import AccessKey
    from elsewhen.campaign.pages import capacity_of
    from elsewhen.engine.building import Answers, Builder
    from elsewhen.engine.reasons import Reason
    from elsewhen.notation.chart import MOST_TOTALS, ChartView, Column, OddsChart, as_csv, chart, compare, viewed
    from elsewhen.notation.distribution import Distribution
    from elsewhen.notebook.filtering import PAGE_CHARACTERS
    from elsewhen.notebook.front_matter import HANDOUT_STYLES
    from elsewhen.notebook.html import Controls, to_html
    from elsewhen.notebook.links import PAGE_ENDINGS, PICTURE_ENDINGS, PageLink, Target
    from elsewhen.notebook.passages import Passage
    from elsewhen.notebook.pictures import PICTURE_BYTES
    from elsewhen.notebook.plain import plain_text
    from elsewhen.notebook.tree import Node
    from elsewhen.notebook.vault import PAGE_BYTES, VAULT_BYTES, VaultFile, decode_page
    from elsewhen.table.access.gate import LockedOut
    from elsewhen.table.access.links import key_in, link_path, new_key, visitor_id
    from elsewhen.table.access.overview import describe_player
    from elsewhen.table.access.pairing import pairing_code
    from elsewhen.table.access.people import JoinRequest
    from elsewhen.table.access.presence import Presence
    from elsewhen.table.access.views import OpenCall, View
    from elsewhen.table.actions import COMMON
    from elsewhen.table.actions.describing import own_words
    from elsewhen.table.actions.evening import time_of
    from elsewhen.table.campaigns import EXPORT_BYTES, Campaigns, is_solo, solo_owner
    from elsewhen.table.chat.channels import Channels, ChatUser
    from elsewhen.table.chat.guests import GuestRoller
    from elsewhen.table.chat.outbox import Outbox, Unposted, public_copy
    from elsewhen.table.content.catalogue import ContentForm, ContentSection, FieldGroup
    from elsewhen.table.content.editor import ContentDraft
    from elsewhen.table.feed import Changes
    from elsewhen.table.forms.action_form import ActionForm, action_form, command_form
    from elsewhen.table.forms.call_choices import CallChoice, call_choices
    from elsewhen.table.forms.fields import FormField, form_field
    from elsewhen.table.forms.step_form import SheetCompletion, read_name, step_fields
    from elsewhen.table.guides import Guide, read_guide
    from elsewhen.table.log.entries import gist, marks, may_disclose, may_reverse
    from elsewhen.table.odds.summary import OddsBar, OddsSummary, summarize
    from elsewhen.table.odds.sweeps import aim, sweep
    from elsewhen.table.pack_files import copy_starter_pack, game_of_packs, read_packs
    from elsewhen.table.pages.calls import call_markdown, call_request
    from elsewhen.table.pages.editing import PAGE_KINDS
    from elsewhen.table.pages.results import (
        Completion,
        EditConflict,
        ImportReport,
        PageInfo,
        PageView,
        SearchResult,
        TimelineInfo,
    )
    from elsewhen.table.rule_search import search_rules
    from elsewhen.table.session import Session
    from elsewhen.table.shared_screen import ScreenContent
    from elsewhen.table.sheets import (
        FORMATS,
        MOST_BYTES,
        PAPERS,
        Document,
        Sheet,
        check_sheet,
        format_of,
        read_sheet,
        write_sheet,
    )
    from elsewhen.table.standalone import StandaloneTable
    from elsewhen.table.teaching.first_roll import first_roll_steps
    from elsewhen.table.teaching.terms import explain, spellings
    from elsewhen.table.teaching.welcome import sketches, welcome
    from elsewhen.table.worker_pool import WorkerPool

_ON_DEMAND = {
    "elsewhen.campaign.db.channels": "Binding",
    "elsewhen.campaign.db.database": "before_commits",
    "elsewhen.campaign.db.keys": "AccessKey",
    "elsewhen.engine.building": "Answers Builder",
    "elsewhen.notation.chart": "MOST_TOTALS ChartView Column OddsChart as_csv chart compare viewed",
    "elsewhen.notation.distribution": "Distribution",
    "elsewhen.campaign.pages": "capacity_of",
    "elsewhen.notebook.filtering": "PAGE_CHARACTERS",
    "elsewhen.notebook.front_matter": "HANDOUT_STYLES",
    "elsewhen.notebook.html": "Controls to_html",
    "elsewhen.notebook.links": "PAGE_ENDINGS PICTURE_ENDINGS PageLink Target",
    "elsewhen.notebook.passages": "Passage",
    "elsewhen.notebook.pictures": "PICTURE_BYTES",
    "elsewhen.notebook.plain": "plain_text",
    "elsewhen.notebook.tree": "Node",
    "elsewhen.notebook.vault": "PAGE_BYTES VAULT_BYTES VaultFile decode_page",
    "elsewhen.table.access.gate": "LockedOut",
    "elsewhen.table.access.links": "key_in link_path new_key visitor_id",
    "elsewhen.table.access.overview": "describe_player",
    "elsewhen.table.access.pairing": "pairing_code",
    "elsewhen.table.access.people": "JoinRequest",
    "elsewhen.table.access.presence": "Presence",
    "elsewhen.table.access.views": "OpenCall View",
    "elsewhen.table.actions": "COMMON",
    "elsewhen.table.actions.describing": "own_words",
    "elsewhen.table.actions.evening": "time_of",
    "elsewhen.table.campaigns": "EXPORT_BYTES Campaigns is_solo solo_owner",
    "elsewhen.table.chat.channels": "Channels ChatUser",
    "elsewhen.table.chat.guests": "GuestRoller",
    "elsewhen.table.chat.outbox": "Outbox Unposted public_copy",
    "elsewhen.table.content.catalogue": "ContentForm ContentSection FieldGroup",
    "elsewhen.table.content.editor": "ContentDraft",
    "elsewhen.table.feed": "Changes",
    "elsewhen.table.forms.action_form": "ActionForm action_form command_form",
    "elsewhen.table.forms.call_choices": "CallChoice call_choices",
    "elsewhen.table.forms.fields": "FormField form_field",
    "elsewhen.table.forms.step_form": "SheetCompletion read_name step_fields",
    "elsewhen.table.guides": "Guide read_guide",
    "elsewhen.table.log.entries": "gist marks may_disclose may_reverse",
    "elsewhen.table.odds.summary": "OddsBar OddsSummary summarize",
    "elsewhen.table.odds.sweeps": "aim sweep",
    "elsewhen.table.worker_pool": "WorkerPool",
    "elsewhen.table.pack_files": "copy_starter_pack game_of_packs read_packs",
    "elsewhen.table.pages.calls": "call_markdown call_request",
    "elsewhen.table.pages.editing": "PAGE_KINDS",
    "elsewhen.table.pages.results": "Completion EditConflict ImportReport PageInfo PageView SearchResult TimelineInfo",
    "elsewhen.table.rule_search": "search_rules",
    "elsewhen.table.session": "Session",
    "elsewhen.table.shared_screen": "ScreenContent",
    "elsewhen.table.sheets": "FORMATS MOST_BYTES PAPERS Sheet check_sheet format_of read_sheet write_sheet Document",
    "elsewhen.table.standalone": "StandaloneTable",
    "elsewhen.engine.reasons": "Reason",
    "elsewhen.table.teaching.first_roll": "first_roll_steps",
    "elsewhen.table.teaching.terms": "explain spellings",
    "elsewhen.table.teaching.welcome": "sketches welcome",
}
"""The names above that are imported at first use, so that a plain roll loads only what it needs."""

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _ON_DEMAND.items():
            if name in names.split():
                return getattr(import_module(module), name)
        raise AttributeError(name)
