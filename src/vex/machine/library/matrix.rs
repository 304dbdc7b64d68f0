//! Matrices and quaternions.
//!
//! VEX multiplies a row by a matrix, and `glam` a matrix by a column. So a row here is a column
//! there, and products go the other way round. Every matrix is worked on at four by four.

use glam::{DMat4, DQuat, DVec3, DVec4};

use crate::vex::builtin::Matrix;
use crate::vex::bytecode::Operand;
use crate::vex::machine::state::Machine;
use crate::vex::machine::stop::Result;
use crate::vex::types::{Type, WIDEST, as_float};

/// How far from 1 the squared length of a unit axis or quaternion may be.
const UNIT_TOLERANCE: f64 = 1e-4;

impl Machine<'_> {
    pub(super) fn matrix(
        &mut self,
        function: Matrix,
        arguments: &[Operand],
        result: Operand,
    ) -> Result {
        self.surcharge(40)?;
        let Some((&first, rest)) = arguments.split_first() else {
            return self.give_matrix(result, DMat4::IDENTITY);
        };
        let own = self.square(first);
        let (target, matrix) = match function {
            Matrix::Convert => (result, own),
            Matrix::FromRows => {
                let row = |at| {
                    arguments
                        .get(at)
                        .map_or(DVec4::ZERO, |&row| self.floats(row).into())
                };
                (result, DMat4::from_cols(row(0), row(1), row(2), row(3)))
            }
            Matrix::OuterProduct => {
                let [x, y, z, w] = self
                    .floats(first)
                    .map(|factor| factor * DVec4::from(self.floats(rest[0])));
                (result, DMat4::from_cols(x, y, z, w))
            }
            Matrix::Multiply if first.ty.is_vector() => {
                let mut row = DVec4::from(self.floats(first));
                if first.ty.width() < 4 {
                    row.w = 1.0;
                }
                let product = self.square(rest[0]) * row;
                if first.ty.width() < 4 && (product.w - 1.0).abs() > UNIT_TOLERANCE {
                    self.unknown("whether a projected vector is divided by its fourth component");
                }
                return self.give_floats(result, product.to_array());
            }
            Matrix::Multiply => (result, self.square(rest[0]) * own),
            Matrix::Invert if own.determinant() == 0.0 => {
                self.unknown("the inverse of a matrix that has none");
                (result, own)
            }
            Matrix::Invert => (result, own.inverse()),
            Matrix::Transpose => (result, own.transpose()),
            Matrix::Determinant => return self.give_floats(result, [own.determinant()]),
            Matrix::Get | Matrix::Set => return self.entry(first, rest, result),
            Matrix::Rotate => (first, DMat4::from_quat(self.turn(rest[0], rest[1])) * own),
            Matrix::Scale => (first, DMat4::from_scale(self.vector(rest[0])) * own),
            Matrix::Translate => (first, DMat4::from_translation(self.vector(rest[0])) * own),
            Matrix::FromQuaternion => {
                let offset = rest
                    .first()
                    .map_or(DVec3::ZERO, |&offset| self.vector(offset));
                (
                    result,
                    DMat4::from_rotation_translation(self.rotation(first), offset),
                )
            }
            Matrix::QuaternionRotate => {
                let turned = self.rotation(first) * self.vector(rest[0]);
                return self.give_floats(result, turned.to_array());
            }
            _ => match (self.quaternion(function, first, rest), result.ty.rows()) {
                (rotation, Some(_)) => (result, DMat4::from_quat(rotation)),
                (rotation, None) => return self.give_floats(result, rotation.to_array()),
            },
        };
        self.give_matrix(target, matrix)
    }

    /// The functions that make a quaternion.
    fn quaternion(&mut self, function: Matrix, first: Operand, rest: &[Operand]) -> DQuat {
        match function {
            Matrix::QuaternionMultiply => {
                DQuat::from_array(self.floats(first)) * DQuat::from_array(self.floats(rest[0]))
            }
            Matrix::QuaternionInvert => self.rotation(first).conjugate(),
            Matrix::Slerp => {
                let (from, to) = (self.rotation(first), self.rotation(rest[0]));
                if from.dot(to) < 0.0 {
                    self.unknown("which way round this blends; here it is the shorter");
                }
                from.slerp(to, self.floats(rest[1])[0])
            }
            Matrix::Dihedral => {
                let [from, to] = [first, rest[0]].map(|end| self.vector(end).normalize_or_zero());
                if from.midpoint(to).length() < UNIT_TOLERANCE
                    || from == DVec3::ZERO
                    || to == DVec3::ZERO
                {
                    self.unknown("a turn between vectors that are opposite or zero");
                }
                DQuat::from_rotation_arc(from, to)
            }
            _ if first.ty == Type::FLOAT => self.turn(first, rest[0]),
            _ if first.ty.is_vector() => DQuat::from_scaled_axis(self.vector(first)),
            _ => {
                let matrix = self.square(first);
                let is_rigid =
                    (matrix * matrix.transpose()).abs_diff_eq(DMat4::IDENTITY, UNIT_TOLERANCE);
                if !is_rigid || matrix.determinant() < 0.0 {
                    self.unknown("the quaternion of a matrix that does more than turn");
                }
                DQuat::from_mat4(&matrix)
            }
        }
    }

    /// `getcomp`, or `setcomp` if a value comes before the row and the column.
    fn entry(&mut self, matrix: Operand, arguments: &[Operand], result: Operand) -> Result {
        let rows = matrix.ty.rows().unwrap_or(0);
        let (value, place) = arguments.split_at(arguments.len() - 2);
        let [row, column] = [place[0], place[1]].map(|index| self.word(index) as usize);
        if row.max(column) >= rows {
            self.unknown(format_args!("a component outside a {}", matrix.ty));
            return self.give(result, 0);
        }
        let entry = Operand {
            ty: Type::FLOAT,
            at: matrix.component(row * rows + column),
        };
        let word = self.word(*value.first().unwrap_or(&entry));
        if !value.is_empty() {
            self.give(entry, word)?;
        }
        self.give(result, word)
    }

    fn turn(&mut self, angle: Operand, axis: Operand) -> DQuat {
        let axis = self.vector(axis);
        if (axis.length_squared() - 1.0).abs() > UNIT_TOLERANCE {
            self.unknown("a turn about an axis whose length is not 1");
        }
        DQuat::from_axis_angle(axis.normalize_or_zero(), self.floats(angle)[0])
    }

    fn rotation(&mut self, quaternion: Operand) -> DQuat {
        let components = DVec4::from(self.floats(quaternion));
        if (components.length_squared() - 1.0).abs() > UNIT_TOLERANCE {
            self.unknown("a turn by a quaternion whose length is not 1");
        }
        DQuat::from_vec4(components.normalize_or(DVec4::W))
    }

    fn vector(&self, vector: Operand) -> DVec3 {
        DVec3::from_slice(&self.floats(vector))
    }

    /// A matrix as the top left corner of the identity, or a number all along the diagonal.
    fn square(&self, value: Operand) -> DMat4 {
        let Some(rows) = value.ty.rows() else {
            return DMat4::from_diagonal(self.floats(value).into());
        };
        let mut matrix = DMat4::IDENTITY;
        for (at, &word) in self.words(value).iter().enumerate() {
            matrix.col_mut(at / rows)[at % rows] = as_float(word);
        }
        matrix
    }

    fn give_matrix(&mut self, result: Operand, matrix: DMat4) -> Result {
        let rows = result.ty.rows().unwrap_or(4);
        let floats: [_; WIDEST] = std::array::from_fn(|at| matrix.col(at / rows % 4)[at % rows]);
        self.give_floats(result, floats)
    }
}
