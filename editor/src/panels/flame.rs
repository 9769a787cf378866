//! One frame's scopes on a time axis, with a lane for each thread.

use egui::{Align2, Color32, FontId, Rect, Sense, pos2, vec2};
use puffin::{NanoSecond, Reader, Scope, ScopeCollection, Stream, UnpackedFrameData};

use crate::theme;

const ROW_HEIGHT: f32 = 14.0;
const NAME_WIDTH: f32 = 64.0;

pub(super) fn show(ui: &mut egui::Ui, frame: &UnpackedFrameData, scopes: &ScopeCollection) {
    let mut threads: Vec<_> = frame.thread_streams.iter().collect();
    threads.sort_by_key(|(thread, _)| &thread.name);
    ui.spacing_mut().item_spacing.y = 3.0;
    for (thread, stream) in threads {
        let size = vec2(ui.available_width(), stream.depth as f32 * ROW_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &thread.name));
        ui.painter().text(
            rect.left_top(),
            Align2::LEFT_TOP,
            &thread.name,
            FontId::proportional(11.0),
            theme::TEXT,
        );
        let rect = rect.with_min_x(rect.left() + NAME_WIDTH);
        ui.painter().rect_filled(rect, 2.0, theme::BACKDROP);
        let lane = Lane {
            ui,
            response: &response,
            rect,
            range: frame.range_ns(),
            stream: &stream.stream,
            scopes,
        };
        lane.draw(0, 0);
    }
}

struct Lane<'a> {
    ui: &'a egui::Ui,
    response: &'a egui::Response,
    rect: Rect,
    range: (NanoSecond, NanoSecond),
    stream: &'a Stream,
    scopes: &'a ScopeCollection,
}

impl Lane<'_> {
    /// Draws the scopes from an offset in the stream on, and all inside them.
    fn draw(&self, offset: u64, depth: usize) {
        for scope in Reader::with_offset(self.stream, offset).into_iter().flatten().flatten() {
            self.draw_bar(&scope, depth);
            self.draw(scope.child_begin_position, depth + 1);
        }
    }

    fn draw_bar(&self, scope: &Scope<'_>, depth: usize) {
        let (start, end) = self.range;
        let x = |time| {
            self.rect.left()
                + self.rect.width() * (time - start) as f32 / (end - start).max(1) as f32
        };
        let (left, top) = (x(scope.record.start_ns), self.rect.top() + depth as f32 * ROW_HEIGHT);
        let width = (x(scope.record.stop_ns()) - left - 0.5).max(0.5);
        let bar = Rect::from_min_size(pos2(left, top), vec2(width, ROW_HEIGHT - 1.0));

        let name = self.scopes.fetch_by_id(&scope.id).map_or("", |details| details.name());
        let hue = name.bytes().map(usize::from).sum::<usize>() % theme::SERIES.len();
        self.ui.painter().rect_filled(bar, 1.0, theme::SERIES[hue].gamma_multiply(0.8));
        let label = || {
            format!("{name}{}  {:.0} µs", scope.record.data, scope.record.duration_ns as f64 / 1e3)
        };
        if width > 24.0 {
            let (at, font) = (bar.left_center() + vec2(2.0, 0.0), FontId::proportional(10.5));
            self.ui.painter_at(bar).text(at, Align2::LEFT_CENTER, label(), font, Color32::BLACK);
        }
        if self.response.hover_pos().is_some_and(|pointer| bar.contains(pointer)) {
            self.response.clone().on_hover_text_at_pointer(label());
        }
    }
}
